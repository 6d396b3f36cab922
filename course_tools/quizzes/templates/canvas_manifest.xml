<?xml version="1.0" encoding="UTF-8"?>
<manifest identifier="{{ ident }}_manifest" xmlns="http://www.imsglobal.org/xsd/imsccv1p1/imscp_v1p1">
<metadata><schema>IMS Content</schema><schemaversion>1.1.3</schemaversion></metadata>
<organizations/>
<resources>
<resource identifier="{{ ident }}" type="imsqti_xmlv1p2"><file href="{{ questions }}"/><dependency identifierref="{{ ident }}_meta"/></resource>
<resource identifier="{{ ident }}_meta" type="associatedcontent/imscc_xmlv1p1/learning-application-resource" href="{{ settings }}"><file href="{{ settings }}"/></resource>
{% for path in pictures %}
<resource identifier="{{ ident }}_image{{ loop.index0 }}" type="webcontent" href="{{ path }}"><file href="{{ path }}"/></resource>
{% endfor %}
</resources>
</manifest>
