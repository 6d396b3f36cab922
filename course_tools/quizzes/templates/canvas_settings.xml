<?xml version="1.0" encoding="UTF-8"?>
{# The feedback holds the answers, so it is hidden until the instructor shows it. #}
<quiz identifier="{{ ident }}" xmlns="http://canvas.instructure.com/xsd/cccv1p0">
<title>{{ quiz.name }}</title>
<quiz_type>assignment</quiz_type>
<points_possible>{{ "%g" % quiz.online()|sum(attribute="1.points") }}</points_possible>
<allowed_attempts>1</allowed_attempts>
<hide_results>always</hide_results>
<available>false</available>
</quiz>
