<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>org.madrigal</groupId>
    <artifactId>madrigal-parent</artifactId>
    <version>0.2.0</version>
  </parent>

  <artifactId>madrigal</artifactId>
  <packaging>pom</packaging>
  <name>Madrigal :: Distribution</name>
  <description>Karaf with every feature of Madrigal, which boots offline</description>

  <properties>
    <assembly>${project.build.directory}/assembly</assembly>
  </properties>

  <dependencies>
    <dependency>
      <groupId>org.apache.karaf.features</groupId>
      <artifactId>framework</artifactId>
      <version>${karaf.version}</version>
      <type>kar</type>
    </dependency>
    <dependency>
      <groupId>org.madrigal</groupId>
      <artifactId>madrigal-features</artifactId>
      <version>${project.version}</version>
      <scope>runtime</scope>
      <type>xml</type>
      <classifier>features</classifier>
    </dependency>
    <!-- Shipped in lib/gateway/. -->
    <dependency>
      <groupId>org.madrigal</groupId>
      <artifactId>madrigal-gateway-library</artifactId>
      <version>${project.version}</version>
      <type>pom</type>
      <scope>test</scope>
    </dependency>
    <!-- Shipped whole in lib/. -->
    <dependency>
      <groupId>org.madrigal</groupId>
      <artifactId>org.madrigal.embedded</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.madrigal</groupId>
      <artifactId>org.madrigal.doctor</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.madrigal</groupId>
      <artifactId>org.madrigal.bare</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
    <!-- Shipped in examples/, to be dropped into deploy/. -->
    <dependency>
      <groupId>org.madrigal</groupId>
      <artifactId>org.madrigal.example.greeter</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.madrigal</groupId>
      <artifactId>org.madrigal.example.pmaredirect</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <groupId>org.apache.karaf.tooling</groupId>
        <artifactId>karaf-maven-plugin</artifactId>
        <executions>
          <execution>
            <id>assembly</id>
            <phase>prepare-package</phase>
            <goals>
              <goal>assembly</goal>
            </goals>
            <configuration>
              <javase>17</javase>
              <sourceDirectory>src/main/resources</sourceDirectory>
              <includeBuildOutputDirectory>false</includeBuildOutputDirectory>
              <installAllFeaturesByDefault>false</installAllFeaturesByDefault>
              <framework>framework</framework>
              <!-- What is shipped. etc/org.apache.karaf.features.cfg says what boots. -->
              <bootFeatures>
                <feature>madrigal-container</feature>
                <feature>madrigal</feature>
                <feature>ssh</feature>
              </bootFeatures>
              <config>
                <madrigal.version>${project.version}</madrigal.version>
              </config>
              <filesToRemove>
                <file>bin/*.bat</file>
                <file>bin/client</file>
                <file>bin/contrib</file>
                <file>bin/instance</file>
                <file>bin/shell</file>
                <file>bin/start</file>
                <file>bin/status</file>
                <file>bin/stop</file>
                <file>data</file>
                <file>deploy</file>
                <file>etc/equinox-debug.properties</file>
                <file>etc/jmx.*</file>
                <file>etc/profile.cfg</file>
                <file>system/org/eclipse/platform</file>
              </filesToRemove>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <!-- A home's bundle cache is good for one build-id. Its time, the build's start, tells ./madrigal what is newer. -->
      <plugin>
        <artifactId>maven-antrun-plugin</artifactId>
        <executions>
          <execution>
            <id>finish</id>
            <phase>package</phase>
            <goals>
              <goal>run</goal>
            </goals>
            <configuration>
              <target>
                <copy file="${madrigal.root}/LICENSE" todir="${assembly}"/>
                <copy todir="${assembly}/examples" flatten="true">
                  <fileset dir="${madrigal.root}/bundles/sdk/examples" includes="*/target/*.jar scripts/*.java"/>
                </copy>
                <copy file="${madrigal.root}/bundles/embedded/madrigal/target/whole/madrigal-embedded.jar" todir="${assembly}/lib"/>
                <copy file="${madrigal.root}/bundles/doctor/target/whole/doctor.jar" todir="${assembly}/lib/launcher"/>
                <copy tofile="${assembly}/lib/launcher/bare.jar"
                    file="${madrigal.root}/bundles/embedded/bare/target/org.madrigal.bare-${project.version}.jar"/>
                <copy tofile="${assembly}/lib/launcher/launcher.jar"
                    file="${assembly}/system/org/madrigal/org.madrigal.launcher/${project.version}/org.madrigal.launcher-${project.version}.jar"/>
                <jar destfile="${assembly}/lib/boot/madrigal-boot.jar" filesonly="true" modificationtime="0">
                  <manifest>
                    <attribute name="Karaf-Activator" value="org.madrigal.launcher.internal.boot.BootGuard"/>
                  </manifest>
                  <zipfileset src="${assembly}/lib/launcher/launcher.jar" includes="**/boot/*.class **/control/Settings.class"/>
                </jar>
                <!-- One entry for each ib: command. -->
                <copy todir="${assembly}/bin/diags" enablemultiplemappings="true" overwrite="true">
                  <fileset file="${project.basedir}/src/main/sh/diag"/>
                  <compositemapper>
                    <mergemapper to="dump_fts"/>
                    <mergemapper to="ibaddr"/>
                    <mergemapper to="ibccconfig"/>
                    <mergemapper to="ibccquery"/>
                    <mergemapper to="ibhosts"/>
                    <mergemapper to="iblinkinfo"/>
                    <mergemapper to="ibnetdiscover"/>
                    <mergemapper to="ibnodes"/>
                    <mergemapper to="ibping"/>
                    <mergemapper to="ibportstate"/>
                    <mergemapper to="ibqueryerrors"/>
                    <mergemapper to="ibroute"/>
                    <mergemapper to="ibrouters"/>
                    <mergemapper to="ibstat"/>
                    <mergemapper to="ibswitches"/>
                    <mergemapper to="ibsysstat"/>
                    <mergemapper to="ibtracert"/>
                    <mergemapper to="perfquery"/>
                    <mergemapper to="saquery"/>
                    <mergemapper to="sminfo"/>
                    <mergemapper to="smpdump"/>
                    <mergemapper to="smpquery"/>
                    <mergemapper to="vendstat"/>
                  </compositemapper>
                </copy>
                <chmod perm="755" dir="${assembly}/bin/diags" includes="*"/>
                <sync todir="${assembly}/lib/gateway">
                  <fileset dir="${madrigal.root}/native-fragments/gateway/target/gateway"/>
                </sync>
                <chmod perm="755" dir="${assembly}/lib/gateway" includes="build,*/attach,*/call"/>
                <!-- The date that a property edit adds would make every build look like a change of defaults. -->
                <replaceregexp match="\A#Modified by .*\n#.*\n" replace="">
                  <fileset dir="${assembly}/etc"/>
                </replaceregexp>
                <!-- Karaf ends a last line that has no end, and an upgrade would take that for the user's edit. -->
                <fixcrlf srcdir="${assembly}/etc" includes="*.cfg" eol="lf" fixlast="true" encoding="UTF-8"/>
                <!-- Ant leaves the files that it rewrote readable by their owner alone. -->
                <chmod perm="a+r" dir="${assembly}/etc" includes="**"/>
                <checksum totalproperty="build.id" algorithm="SHA-256" todir="${project.build.directory}/checksums" forceoverwrite="true">
                  <fileset dir="${assembly}/system" excludes="**/maven-metadata*.xml"/>
                </checksum>
                <echo file="${assembly}/lib/build-id" message="${build.id}${line.separator}"/>
                <touch file="${assembly}/lib/build-id" datetime="${maven.build.timestamp}" pattern="yyyy-MM-dd'T'HH:mm:ssX"/>
              </target>
            </configuration>
          </execution>
          <!-- Karaf's own goal would make nothing outside bin/ executable. -->
          <execution>
            <id>archive</id>
            <phase>verify</phase>
            <goals>
              <goal>run</goal>
            </goals>
            <configuration>
              <target>
                <property name="tar" value="${project.build.directory}/${project.build.finalName}.tar.gz"/>
                <property name="programs" value="bin/** lib/gateway/build lib/gateway/*/attach lib/gateway/*/call"/>
                <delete file="${tar}"/>
                <tar destfile="${tar}" compression="gzip" longfile="posix">
                  <tarfileset dir="${assembly}" prefix="${project.build.finalName}" excludes="${programs}"/>
                  <tarfileset dir="${assembly}" prefix="${project.build.finalName}" includes="${programs}" filemode="755"/>
                </tar>
                <attachartifact file="${tar}" type="tar.gz"/>
              </target>
            </configuration>
          </execution>
          <!-- Karaf's own goal would leave out Declarative Services, which a stock Karaf has to download. -->
          <execution>
            <id>kar</id>
            <phase>verify</phase>
            <goals>
              <goal>run</goal>
            </goals>
            <configuration>
              <target>
                <property name="kar" value="${project.build.directory}/${project.build.finalName}.kar"/>
                <delete file="${kar}"/>
                <jar destfile="${kar}" filesonly="true">
                  <manifest>
                    <attribute name="Karaf-Feature-Repos" value="mvn:org.madrigal/madrigal-features/${project.version}/xml/features"/>
                    <attribute name="Karaf-Feature-Start" value="false"/>
                  </manifest>
                  <metainf file="${madrigal.root}/LICENSE"/>
                  <!-- The distribution's bundles, less its launcher and those that a stock Karaf has. -->
                  <zipfileset dir="${assembly}/system" prefix="repository"
                      excludes="**/org.madrigal.launcher/ org/apache/ org/bouncycastle/ org/fusesource/ org/jline/ org/ops4j/ org/ow2/"/>
                  <zipfileset dir="${assembly}/system/org/apache" prefix="repository/org/apache"
                      includes="commons/commons-csv/ karaf/scr/ felix/*.scr/ felix/*.inventory/ felix/*.plugins.ds/ felix/*.servlet-api/"/>
                </jar>
                <attachartifact file="${kar}" type="kar"/>
              </target>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
