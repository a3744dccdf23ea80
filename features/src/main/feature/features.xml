<?xml version="1.0" encoding="UTF-8"?>
<features name="madrigal-${project.version}" xmlns="http://karaf.apache.org/xmlns/features/v1.6.0">
  <repository>mvn:org.apache.karaf.features/framework/${karaf.version}/xml/features</repository>
  <repository>mvn:org.apache.karaf.features/standard/${karaf.version}/xml/features</repository>

  <feature name="madrigal" version="${project.version}" description="Every capability">
    <feature>madrigal-headless</feature>
    <!-- What needs the HTTP server goes here, and all else below. -->
    <feature>madrigal-http</feature>
    <feature>madrigal-prometheus</feature>
    <feature>madrigal-web</feature>
  </feature>

  <feature name="madrigal-headless" version="${project.version}"
      description="Every capability that needs no HTTP server, which is what a throw-away instance boots">
    <feature>madrigal-core</feature>
    <feature>madrigal-ibsim</feature>
    <feature>madrigal-verbs</feature>
    <feature>madrigal-pm</feature>
    <feature>madrigal-sa</feature>
    <feature>madrigal-ping</feature>
    <feature>madrigal-shell</feature>
    <feature>madrigal-discovery</feature>
    <feature>madrigal-monitor</feature>
    <feature>madrigal-structure-checks</feature>
    <feature>madrigal-route-checks</feature>
    <feature>madrigal-jnr</feature>
    <feature>madrigal-smi</feature>
    <feature>madrigal-rmpp</feature>
    <feature>madrigal-redirect</feature>
    <feature>madrigal-capture</feature>
    <feature>madrigal-gateway</feature>
    <feature>madrigal-sim</feature>
    <feature>madrigal-cc</feature>
    <feature>madrigal-mellanox</feature>
  </feature>

  <feature name="madrigal-api" version="${project.version}" description="What agents, clients and drivers build on">
    <feature>scr</feature>
    <bundle>mvn:org.madrigal/org.madrigal.wire/${project.version}</bundle>
    <bundle>mvn:org.madrigal/org.madrigal.api/${project.version}</bundle>
    <bundle>mvn:org.madrigal/org.madrigal.runtime/${project.version}</bundle>
    <bundle>mvn:commons-io/commons-io/${commons-io.version}</bundle>
    <!-- Before all that reads settings, Karaf's own shell and SSH server included. -->
    <bundle start-level="20">mvn:org.madrigal/org.madrigal.settings/${project.version}</bundle>
  </feature>

  <feature name="madrigal-core" version="${project.version}" description="The port owner">
    <feature>madrigal-api</feature>
    <bundle>mvn:org.hdrhistogram/HdrHistogram/${hdrhistogram.version}</bundle>
    <!-- After the drivers, protocols and agents, so that a port opens with all of them there. -->
    <bundle start-level="85">mvn:org.madrigal/org.madrigal.core/${project.version}</bundle>
  </feature>

  <feature name="madrigal-deployer" version="${project.version}" description="Upgrades the jars in deploy/ as transactions">
    <feature>madrigal-api</feature>
    <!-- Last, so that a deployed bundle finds all else running. -->
    <bundle start-level="90">mvn:org.madrigal/org.madrigal.deployer/${project.version}</bundle>
  </feature>

  <feature name="madrigal-csv" version="${project.version}" hidden="true" description="The library that reads and writes CSV">
    <feature>madrigal-api</feature>
    <bundle>mvn:commons-codec/commons-codec/${commons-codec.version}</bundle>
    <bundle>mvn:org.apache.commons/commons-csv/${commons-csv.version}</bundle>
  </feature>

  <feature name="madrigal-topology" version="${project.version}" description="The model of a fabric, and its files">
    <feature>madrigal-api</feature>
    <bundle>mvn:org.madrigal/org.madrigal.topology/${project.version}</bundle>
  </feature>

  <feature name="madrigal-discovery" version="${project.version}" description="Finds a fabric's nodes and links">
    <feature>madrigal-topology</feature>
    <bundle>mvn:org.madrigal/org.madrigal.client.discovery/${project.version}</bundle>
  </feature>

  <feature name="madrigal-verbs" version="${project.version}" description="Ports of this host, through libibumad and libibverbs">
    <feature>madrigal-api</feature>
    <feature>madrigal-jnr</feature>
    <bundle>mvn:org.madrigal/org.madrigal.driver.verbs/${project.version}</bundle>
  </feature>

  <feature name="madrigal-monitor" version="${project.version}" description="Sweeps every port, and reports faults">
    <feature>eventadmin</feature>
    <feature>madrigal-discovery</feature>
    <feature>madrigal-sa</feature>
    <bundle>mvn:org.madrigal/org.madrigal.monitor/${project.version}</bundle>
  </feature>

  <feature name="madrigal-structure-checks" version="${project.version}" description="Finds faults of cabling and names with no plan">
    <feature>madrigal-monitor</feature>
    <bundle>mvn:org.madrigal/org.madrigal.checks.structure/${project.version}</bundle>
  </feature>

  <feature name="madrigal-route-checks" version="${project.version}" description="Has fabric:check judge the routes">
    <feature>madrigal-monitor</feature>
    <feature>madrigal-routes</feature>
    <bundle>mvn:org.madrigal/org.madrigal.checks.routes/${project.version}</bundle>
  </feature>

  <feature name="madrigal-prometheus" version="${project.version}" description="The monitor's figures at /metrics">
    <feature>madrigal-monitor</feature>
    <feature>madrigal-http</feature>
    <bundle>mvn:org.madrigal/org.madrigal.prometheus/${project.version}</bundle>
  </feature>

  <feature name="madrigal-ibsim" version="${project.version}" description="Ports on a running ibsim">
    <feature>madrigal-api</feature>
    <feature>madrigal-jnr</feature>
    <bundle>mvn:org.madrigal/org.madrigal.driver.ibsim/${project.version}</bundle>
  </feature>

  <feature name="madrigal-pm" version="${project.version}" description="Reads and clears port counters">
    <feature>madrigal-topology</feature>
    <bundle>mvn:org.madrigal/org.madrigal.client.pm/${project.version}</bundle>
  </feature>

  <feature name="madrigal-routes" version="${project.version}" description="Reads and judges forwarding tables, and traces paths">
    <feature>madrigal-discovery</feature>
    <bundle>mvn:org.madrigal/org.madrigal.client.routes/${project.version}</bundle>
  </feature>

  <feature name="madrigal-sa" version="${project.version}" description="The client of the subnet administrator">
    <feature>madrigal-rmpp</feature>
    <!-- Above the core, so that it stops first and can still leave its groups. -->
    <bundle start-level="86">mvn:org.madrigal/org.madrigal.client.sa/${project.version}</bundle>
  </feature>

  <feature name="madrigal-sa-agent" version="${project.version}" description="The embedded fabric's subnet administrator">
    <feature>madrigal-rmpp</feature>
    <bundle>mvn:org.madrigal/org.madrigal.agent.sa/${project.version}</bundle>
  </feature>

  <feature name="madrigal-ping" version="${project.version}" description="Answers ibping">
    <feature>madrigal-api</feature>
    <bundle>mvn:org.madrigal/org.madrigal.agent.ping/${project.version}</bundle>
  </feature>

  <feature name="madrigal-shell" version="${project.version}" description="The console commands">
    <config name="org.apache.karaf.command.acl.fabric" external="true">mvn:org.madrigal/madrigal-features/${project.version}/cfg/acl-fabric</config>
    <config name="org.apache.karaf.command.acl.ib" external="true">mvn:org.madrigal/madrigal-features/${project.version}/cfg/acl-ib</config>
    <config name="org.apache.karaf.command.acl.mad" external="true">mvn:org.madrigal/madrigal-features/${project.version}/cfg/acl-mad</config>
    <config name="org.apache.karaf.command.acl.sim" external="true">mvn:org.madrigal/madrigal-features/${project.version}/cfg/acl-sim</config>
    <!-- Calling Java methods or writing files from the console would get round every other rule. The last four are
         Karaf's own: a stock Karaf can lose the file's earlier lines, when FileInstall rewrites it during this append. -->
    <config name="org.apache.karaf.command.acl.shell" append="true">
.invoke = admin
.redirect = admin
addCommand = admin
tac = admin
exec = admin
java = admin
nano = admin
new = admin
</config>
    <feature>shell</feature>
    <feature>madrigal-csv</feature>
    <feature>madrigal-discovery</feature>
    <feature>madrigal-pm</feature>
    <feature>madrigal-routes</feature>
    <feature>madrigal-sa</feature>
    <bundle>mvn:com.fasterxml.jackson.core/jackson-annotations/${jackson-annotations.version}</bundle>
    <bundle>mvn:com.fasterxml.jackson.core/jackson-core/${jackson.version}</bundle>
    <bundle>mvn:com.fasterxml.jackson.core/jackson-databind/${jackson.version}</bundle>
    <bundle>mvn:info.picocli/picocli/${picocli.version}</bundle>
    <bundle>mvn:org.madrigal/org.madrigal.shell/${project.version}</bundle>
    <bundle>mvn:org.madrigal/org.madrigal.console.mad/${project.version}</bundle>
    <bundle>mvn:org.madrigal/org.madrigal.console.sim/${project.version}</bundle>
    <bundle>mvn:org.madrigal/org.madrigal.console.ib/${project.version}</bundle>
    <conditional>
      <condition>madrigal-capture</condition>
      <bundle>mvn:org.madrigal/org.madrigal.console.capture/${project.version}</bundle>
    </conditional>
    <conditional>
      <condition>madrigal-monitor</condition>
      <bundle>mvn:org.madrigal/org.madrigal.checks.plan/${project.version}</bundle>
      <bundle>mvn:org.madrigal/org.madrigal.console.fabric/${project.version}</bundle>
    </conditional>
  </feature>

  <feature name="madrigal-cc" version="${project.version}"
      description="Congestion control: its attributes, a client, the embedded fabric's agent and two commands">
    <feature>madrigal-shell</feature>
    <bundle>mvn:org.madrigal/org.madrigal.client.cc/${project.version}</bundle>
    <bundle>mvn:org.madrigal/org.madrigal.agent.cc/${project.version}</bundle>
    <bundle>mvn:org.madrigal/org.madrigal.console.cc/${project.version}</bundle>
  </feature>

  <feature name="madrigal-mellanox" version="${project.version}"
      description="Error rates, optics and sensors of Mellanox and NVIDIA devices, and their simulation">
    <feature>madrigal-shell</feature>
    <feature>madrigal-monitor</feature>
    <feature>madrigal-csv</feature>
    <bundle>mvn:org.madrigal/org.madrigal.mellanox.registers/${project.version}</bundle>
    <bundle>mvn:org.madrigal/org.madrigal.mellanox.sim/${project.version}</bundle>
    <bundle>mvn:org.madrigal/org.madrigal.mellanox.health/${project.version}</bundle>
  </feature>

  <feature name="madrigal-jnr" version="${project.version}" description="Native calls, for drivers">
    <bundle>mvn:org.madrigal/org.madrigal.driver.jnr/${project.version}</bundle>
    <bundle>mvn:org.madrigal/org.madrigal.native.linux-x86_64/${project.version}</bundle>
    <bundle>mvn:org.madrigal/org.madrigal.native.linux-aarch64/${project.version}</bundle>
    <bundle>mvn:org.madrigal/org.madrigal.native.linux-ppc64le/${project.version}</bundle>
  </feature>

  <feature name="madrigal-smi" version="${project.version}" description="Directed routing">
    <feature>madrigal-api</feature>
    <bundle>mvn:org.madrigal/org.madrigal.smi/${project.version}</bundle>
  </feature>

  <feature name="madrigal-rmpp" version="${project.version}" description="Multi-packet transfers">
    <feature>madrigal-api</feature>
    <bundle>mvn:org.madrigal/org.madrigal.rmpp/${project.version}</bundle>
  </feature>

  <feature name="madrigal-redirect" version="${project.version}" description="Redirection, for requesters and for agents">
    <feature>madrigal-api</feature>
    <bundle>mvn:org.madrigal/org.madrigal.redirect/${project.version}</bundle>
  </feature>

  <feature name="madrigal-capture" version="${project.version}" description="Packet capture for Wireshark">
    <feature>madrigal-api</feature>
    <bundle>mvn:org.madrigal/org.madrigal.capture/${project.version}</bundle>
  </feature>

  <feature name="madrigal-gateway" version="${project.version}" description="Runs libibumad programs on the ports">
    <feature>madrigal-api</feature>
    <bundle>mvn:org.madrigal/org.madrigal.gateway/${project.version}</bundle>
  </feature>

  <feature name="madrigal-sma" version="${project.version}" description="The subnet management agent">
    <feature>madrigal-api</feature>
    <bundle>mvn:org.madrigal/org.madrigal.agent.sma/${project.version}</bundle>
  </feature>

  <feature name="madrigal-pma" version="${project.version}" description="The performance management agent">
    <feature>madrigal-api</feature>
    <bundle>mvn:org.madrigal/org.madrigal.agent.pma/${project.version}</bundle>
  </feature>

  <feature name="madrigal-sim" version="${project.version}" description="The embedded fabric, and what answers on its nodes">
    <feature>madrigal-topology</feature>
    <feature>madrigal-smi</feature>
    <feature>madrigal-sma</feature>
    <feature>madrigal-pma</feature>
    <feature>madrigal-sa-agent</feature>
    <bundle>mvn:org.madrigal/org.madrigal.driver.sim/${project.version}</bundle>
  </feature>

  <feature name="madrigal-http" version="${project.version}"
      description="The HTTP server, with a whiteboard for jakarta.servlet and javax.servlet">
    <config name="org.madrigal.http" external="true">mvn:org.madrigal/madrigal-features/${project.version}/cfg/http</config>
    <feature>jaas</feature>
    <feature>madrigal-api</feature>
    <bundle>mvn:org.bouncycastle/bcprov-jdk18on/${bouncycastle.version}</bundle>
    <bundle>mvn:org.bouncycastle/bcutil-jdk18on/${bouncycastle.version}</bundle>
    <bundle>mvn:org.bouncycastle/bcpkix-jdk18on/${bouncycastle.version}</bundle>
    <bundle>mvn:org.apache.felix/org.apache.felix.http.servlet-api/${servlet-api.version}</bundle>
    <bundle>mvn:org.madrigal/org.madrigal.http/${project.version}</bundle>
  </feature>

  <feature name="madrigal-web" version="${project.version}" description="The page, and its JSON routes">
    <feature>madrigal-http</feature>
    <feature>madrigal-monitor</feature>
    <bundle>mvn:com.fasterxml.jackson.core/jackson-annotations/${jackson-annotations.version}</bundle>
    <bundle>mvn:com.fasterxml.jackson.core/jackson-core/${jackson.version}</bundle>
    <bundle>mvn:com.fasterxml.jackson.core/jackson-databind/${jackson.version}</bundle>
    <bundle>mvn:org.madrigal/org.madrigal.web/${project.version}</bundle>
  </feature>

  <feature name="madrigal-container" version="${project.version}" hidden="true"
      description="The parts of Karaf that the distribution boots, and the launcher's end in it">
    <feature>bundle</feature>
    <feature>config</feature>
    <feature>deployer</feature>
    <feature>eventadmin</feature>
    <feature>feature</feature>
    <feature>log</feature>
    <feature>package</feature>
    <feature>service</feature>
    <feature>shell</feature>
    <feature>system</feature>
    <feature>madrigal-deployer</feature>
    <feature>madrigal-api</feature>
    <bundle>mvn:com.fasterxml.jackson.core/jackson-core/${jackson.version}</bundle>
    <bundle>mvn:org.madrigal/org.madrigal.launcher/${project.version}</bundle>
  </feature>
</features>
