<?xml version="1.0" encoding="UTF-8"?>
{# A category for each question. As in the checker, the first answer that fits counts. #}
{% import "parts.html" as parts %}
<quiz>
{% for number, pool, variants in quiz.online() %}
<question type="category"><category><text>{{ quiz.name }}/{{ "%02d" % number }} {{ pool.id }} ({{ pool.worth }})</text></category></question>
{% for variant, code in variants.items() %}
<question type="{{ 'numerical' if pool.kind == 'number' else 'multichoice' }}">
<name><text>{{ pool.id }} {{ code }}</text></name>
<questiontext format="html"><text>{{ parts.question(pool, variant)|ruled }}</text></questiontext>
<generalfeedback format="html"><text>{{ parts.solution(pool, variant)|ruled }}</text></generalfeedback>
<defaultgrade>{{ "%g" % pool.points }}</defaultgrade>
{% for value, tolerance, right, feedback in variant.answers %}
<answer fraction="{{ 100 if right else 0 }}"><text>{{ value|ruled }}</text><feedback format="html"><text>{{ feedback|ruled }}</text></feedback>{% if tolerance %}<tolerance>{{ tolerance }}</tolerance>{% endif %}</answer>
{% endfor %}
{% if pool.kind == "number" %}
<answer fraction="0"><text>*</text><feedback format="html"><text></text></feedback><tolerance>0</tolerance></answer>
{% else %}
<single>true</single>
<shuffleanswers>false</shuffleanswers>
{% endif %}
</question>
{% endfor %}
{% endfor %}
</quiz>
