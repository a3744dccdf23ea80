<?xml version="1.0" encoding="UTF-8"?>
<metatype:MetaData xmlns:metatype="http://www.osgi.org/xmlns/metatype/v1.2.0">
  <OCD id="plain" name="Plain">
    <AD id="window" type="Integer" min="1" max="256" default="64"/>
    <AD id="seconds" type="Double" min="0" default="15"/>
    <AD id="name" type="String" default=""/>
    <AD id="login" type="Boolean" default="false"/>
    <AD id=".mKey" type="Password" default="0"/>
    <AD id="mode" type="String" default="fast">
      <Option label="Fast" value="fast"/>
      <Option label="Safe" value="safe"/>
    </AD>
  </OCD>
  <OCD id="handling" name="Handles its problems">
    <AD id="window" type="Integer" default="64"/>
    <AD id=".problem" type="String" default=""/>
  </OCD>
  <Designate pid="plain">
    <Object ocdref="plain"/>
  </Designate>
  <Designate factoryPid="handling">
    <Object ocdref="handling"/>
  </Designate>
</metatype:MetaData>
