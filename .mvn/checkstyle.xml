<?xml version="1.0"?>
<!DOCTYPE module PUBLIC "-//Checkstyle//DTD Checkstyle Configuration 1.3//EN"
    "https://checkstyle.org/dtds/configuration_1_3.dtd">
<!-- Layout is the formatter's job and bug patterns are Error Prone's. These rules cover the rest. -->
<module name="Checker">
  <module name="FileLength">
    <property name="max" value="500"/>
  </module>
  <module name="TreeWalker">
    <module name="SuppressWarningsHolder"/>

    <module name="AvoidStarImport"/>
    <module name="IllegalImport"/>
    <module name="OneTopLevelClass"/>
    <module name="ModifierOrder"/>
    <module name="NeedBraces"/>

    <module name="PackageName"/>
    <module name="TypeName"/>
    <module name="MemberName"/>
    <module name="ParameterName"/>
    <module name="LocalVariableName"/>

    <module name="MethodLength">
      <property name="max" value="80"/>
    </module>
    <module name="NestedIfDepth">
      <property name="max" value="3"/>
    </module>

    <module name="EmptyCatchBlock"/>
    <module name="EmptyStatement"/>
    <module name="EqualsHashCode"/>
    <module name="FallThrough"/>
    <module name="SimplifyBooleanExpression"/>
    <module name="StringLiteralEquality"/>
    <module name="UpperEll"/>
    <module name="TodoComment">
      <property name="format" value="\b(TODO|FIXME)\b"/>
    </module>

    <!-- The API says what a signature cannot. An accessor or a short method whose name says all needs no comment. -->
    <module name="MissingJavadocType">
      <property name="id" value="api"/>
      <property name="scope" value="protected"/>
    </module>
    <module name="MissingJavadocMethod">
      <property name="id" value="api"/>
      <property name="scope" value="protected"/>
      <message key="javadoc.missing" value="An API method that throws, or is abstract and has parameters, needs Javadoc."/>
    </module>
    <module name="SuppressionXpathSingleFilter">
      <property name="checks" value="MissingJavadocMethod"/>
      <property name="query" value="(//METHOD_DEF | //CTOR_DEF | //COMPACT_CTOR_DEF)
          [not(LITERAL_THROWS or .//LITERAL_THROW)][SLIST or not(PARAMETERS/PARAMETER_DEF)]"/>
    </module>
    <module name="MatchXpath">
      <property name="id" value="api"/>
      <property name="query" value="(//INTERFACE_DEF | //CLASS_DEF[MODIFIERS/ABSTRACT])
          [MODIFIERS/LITERAL_PUBLIC or ../parent::INTERFACE_DEF][not(MODIFIERS/LITERAL_SEALED)]
          [not(MODIFIERS/ANNOTATION/IDENT[@text = ('ProviderType', 'ConsumerType')])]"/>
      <message key="matchxpath.match" value="Say who implements this API type, with @ProviderType or @ConsumerType."/>
    </module>
  </module>
  <module name="SuppressionSingleFilter">
    <property name="id" value="api"/>
    <property name="files" value="^(?!.*/bundles/.*/src/main/java/)|/java/org/madrigal/(example|.*/internal)/"/>
  </module>
  <module name="SuppressWarningsFilter"/>
</module>
