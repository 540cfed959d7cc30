<?xml version="1.0"?>
<!DOCTYPE module PUBLIC "-//Checkstyle//DTD Checkstyle Configuration 1.3//EN"
  "https://checkstyle.org/dtds/configuration_1_3.dtd">
<!-- Layout is the formatter's job. These are the rules that it cannot apply. -->
<module name="Checker">
  <property name="charset" value="UTF-8"/>
  <module name="LineLength">
    <property name="max" value="120"/>
    <property name="fileExtensions" value="java"/>
  </module>
  <module name="FileLength">
    <property name="max" value="500"/>
  </module>
  <module name="SuppressionSingleFilter">
    <property name="id" value="documentedApi"/>
    <property name="files" value="^(?!.*oni\.api.src.main)"/>
  </module>
  <module name="TreeWalker">
    <!-- In oni.api, every public type, method, constant and record component is documented. -->
    <module name="MissingJavadocType">
      <property name="id" value="documentedApi"/>
    </module>
    <module name="MissingJavadocMethod">
      <property name="id" value="documentedApi"/>
    </module>
    <module name="JavadocType">
      <property name="id" value="documentedApi"/>
      <property name="scope" value="public"/>
    </module>
    <module name="JavadocVariable">
      <property name="id" value="documentedApi"/>
      <property name="accessModifiers" value="public"/>
    </module>
    <module name="AvoidStarImport"/>
    <module name="UnusedImports"/>
    <module name="UnusedLocalVariable"/>
    <module name="NeedBraces"/>
    <module name="EmptyCatchBlock"/>
    <module name="EqualsHashCode"/>
    <module name="FallThrough"/>
    <module name="StringLiteralEquality"/>
    <module name="SimplifyBooleanExpression"/>
    <module name="OneTopLevelClass"/>
    <module name="ModifierOrder"/>
    <module name="ConstantName"/>
    <module name="MemberName"/>
    <module name="MethodName"/>
    <module name="PackageName"/>
    <module name="TypeName">
      <property name="format" value="^[A-Z][a-zA-Z0-9]*(?&lt;!Impl)$"/>
    </module>
    <module name="MethodLength">
      <property name="max" value="80"/>
    </module>
    <module name="TodoComment">
      <property name="format" value="TO[D]O|FIX[M]E"/>
    </module>
  </module>
</module>
