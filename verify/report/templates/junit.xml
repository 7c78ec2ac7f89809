<?xml version="1.0" encoding="utf-8"?>
{% macro error(group, name, message) %}
    <testcase classname="{{ group }}" name="{{ name }}">
      <error message="{{ words.one_line(message) }}">{{ message }}</error>
    </testcase>
{%- endmacro %}
<testsuites name="lessonproof"{{ counts | xmlattr }}>
  <testsuite name="claims"{{ counts | xmlattr }} skipped="0">
  {% for claim in words.in_order(report.claims) %}
    {% set caveat = words.caveat(claim) %}
    {% set verdict = claim.verdict ~ (" (" ~ caveat ~ ")" if caveat else "") %}
    <testcase classname="{{ claim.file }}" name="{{ claim.name }}" file="{{ claim.file }}" line="{{ claim.line }}">
      <properties>
        <property name="verdict" value="{{ claim.verdict }}"/>
        <property name="expected" value="{{ claim.expected }}"/>
        <property name="cases" value="{{ claim.cases }}"/>
        {% if claim.lean %}
        <property name="lean" value="{{ claim.lean }}"/>
        {% endif %}
      </properties>
      {% if not claim.ok %}
      {% set kind = "error" if claim.verdict == "error" else "failure" %}
      {% set fault = faults.get(claim.id) %}
      {% set told = [fault.place ~ " " ~ fault.label ~ ": " ~ fault.advice] if fault else [] %}
      <{{ kind }} type="{{ claim.verdict }}" message="{{ verdict }}: {{ words.one_line(claim.message) }}">{{ "\n".join(told + words.explanation(claim)) }}</{{ kind }}>
      {% endif %}
      <system-out>{{ verdict }}: {{ words.title(claim) }}</system-out>
    </testcase>
  {% endfor %}
  {% for gap in gaps %}
    <testcase classname="{{ gap.passage.file }}" name="{{ gap.place }} {{ words.shorten(words.one_line(gap.passage.text), 80) }}" file="{{ gap.passage.file }}" line="{{ gap.line }}">
      <failure type="{{ gap.kind }}" message="{{ gap.label }}: {{ words.one_line(gap.advice) }}">{{ gap.passage.text }}</failure>
    </testcase>
  {% endfor %}
  {% for problem in words.problems(report) %}
{{ error(problem.file, words.place(problem), problem.message) }}
  {% endfor %}
  {% for fault in report.faults %}
{{ error("verify", "fault " ~ loop.index, fault) }}
  {% endfor %}
  {% if not report.claims %}
{{ error("verify", "no claim found", headline) }}
  {% endif %}
  </testsuite>
</testsuites>
