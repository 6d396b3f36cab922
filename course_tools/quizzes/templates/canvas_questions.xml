<?xml version="1.0" encoding="UTF-8"?>
{# QTI 1.2: a group for each question, which picks one of its variants. #}
{% import "parts.html" as parts %}
{% macro material(html) -%}
<material><mattext texttype="text/html">{{ with_files(html|ruled) }}</mattext></material>
{%- endmacro %}
{% macro reply(name) -%}
<respcondition continue="Yes"><conditionvar>{{ caller() }}</conditionvar><displayfeedback feedbacktype="Response" linkrefid="{{ name }}"/></respcondition>
{% endmacro %}
{% macro full_marks() -%}
<respcondition continue="No"><conditionvar>{{ caller() }}</conditionvar><setvar action="Set" varname="SCORE">100</setvar></respcondition>
{% endmacro %}
<questestinterop xmlns="http://www.imsglobal.org/xsd/ims_qtiasiv1p2">
<assessment ident="{{ ident }}" title="{{ quiz.name }}"><section ident="root_section">
{% for number, pool, variants in quiz.online() %}
{% set numerical, points = pool.kind == "number", "%g" % pool.points %}
<section ident="{{ ident }}_{{ number }}" title="{{ pool.id }}">
<selection_ordering><selection><selection_number>1</selection_number><selection_extension><points_per_item>{{ points }}</points_per_item></selection_extension></selection></selection_ordering>
{% for variant, code in variants.items() %}
{% set options = [] if numerical else variant.answers %}
{% set text, solution, factor = parts.question(pool, variant), parts.solution(pool, variant), canvas_factor(variant) %}
{% if factor > 1 %}
{% set text %}{{ text }}<p><strong>Multiply your answer by {{ "{:,}".format(factor) }} before you type it</strong>, since this box keeps only four decimals.</p>{% endset %}
{% endif %}
{% if numerical and variant.slips %}
{% set solution %}{{ solution }}<p>Known mistakes give these numbers:</p>{{ parts.slips(variant) }}{% endset %}
{% endif %}
<item ident="{{ ident }}_{{ number }}_{{ code|replace('-', '_') }}" title="{{ pool.id }} {{ code }}">
<itemmetadata><qtimetadata>
<qtimetadatafield><fieldlabel>question_type</fieldlabel><fieldentry>{{ "numerical_question" if numerical else "multiple_choice_question" }}</fieldentry></qtimetadatafield>
<qtimetadatafield><fieldlabel>points_possible</fieldlabel><fieldentry>{{ points }}</fieldentry></qtimetadatafield>
</qtimetadata></itemmetadata>
<presentation>{{ material(text) }}
{% if numerical %}
<response_str ident="response1" rcardinality="Single"><render_fib fibtype="Decimal"><response_label ident="answer1"/></render_fib></response_str>
{% else %}
<response_lid ident="response1" rcardinality="Single"><render_choice>
{% for option in options %}
<response_label ident="{{ 1000 + loop.index }}">{{ material(option.value) }}</response_label>
{% endfor %}
</render_choice></response_lid>
{% endif %}
</presentation>
<resprocessing><outcomes><decvar maxvalue="100" minvalue="0" varname="SCORE" vartype="Decimal"/></outcomes>
{% call reply("general_fb") %}<other/>{% endcall %}
{% for option in options %}
{% if option.feedback %}{% call reply((1000 + loop.index) ~ "_fb") %}<varequal respident="response1">{{ 1000 + loop.index }}</varequal>{% endcall %}{% endif %}
{% endfor %}
{# Canvas gives full marks to every number that is listed, so only the right ones are. #}
{% for answer in variant.answers %}
{% if answer.right and numerical %}
{% set value, low, high = scaled_range(answer, factor) %}
{% call full_marks() %}<or><varequal respident="response1">{{ value }}</varequal><and><vargte respident="response1">{{ low }}</vargte><varlte respident="response1">{{ high }}</varlte></and></or>{% endcall %}
{% elif answer.right %}
{% call full_marks() %}<varequal respident="response1">{{ 1000 + loop.index }}</varequal>{% endcall %}
{% endif %}
{% endfor %}
</resprocessing>
<itemfeedback ident="general_fb"><flow_mat>{{ material(solution) }}</flow_mat></itemfeedback>
{% for option in options %}
{% if option.feedback %}<itemfeedback ident="{{ 1000 + loop.index }}_fb"><flow_mat>{{ material(option.feedback) }}</flow_mat></itemfeedback>{% endif %}
{% endfor %}
</item>
{% endfor %}
</section>
{% endfor %}
</section></assessment>
</questestinterop>
