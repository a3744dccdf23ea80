<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>org.madrigal</groupId>
    <artifactId>madrigal-parent</artifactId>
    <version>0.2.0</version>
  </parent>

  <artifactId>madrigal-debian</artifactId>
  <packaging>pom</packaging>
  <name>Madrigal :: Debian package</name>
  <description>The distribution as a service, with its user, unit, udev rule and manual page</description>

  <properties>
    <!-- The gateway's library is compiled for this machine. Java and Debian have one name for x86-64. -->
    <deb.architecture>${os.arch}</deb.architecture>
    <deb.maintainer>Madrigal developers &lt;packages@madrigal.invalid&gt;</deb.maintainer>
    <assembly>${madrigal.root}/karaf-assembly/target/assembly</assembly>
    <!-- Every file of the package, in its place. -->
    <root>${project.build.directory}/root</root>
    <programs>usr/share/madrigal/bin/karaf,usr/share/madrigal/bin/madrigal,usr/share/madrigal/bin/diags/*,usr/lib/madrigal/gateway/*/attach,usr/lib/madrigal/gateway/*/call</programs>
  </properties>

  <dependencies>
    <dependency>
      <groupId>org.madrigal</groupId>
      <artifactId>madrigal</artifactId>
      <version>${project.version}</version>
      <type>pom</type>
      <exclusions>
        <exclusion>
          <groupId>*</groupId>
          <artifactId>*</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-antrun-plugin</artifactId>
        <executions>
          <execution>
            <id>lay-out</id>
            <phase>prepare-package</phase>
            <goals>
              <goal>run</goal>
            </goals>
            <configuration>
              <target>
                <delete dir="${root}"/>
                <copy todir="${root}">
                  <fileset dir="${project.basedir}/src/main/root"/>
                </copy>
                <copy todir="${root}/usr/share/madrigal" includeemptydirs="false">
                  <fileset dir="${assembly}" excludes="LICENSE contrib/ lib/gateway/"/>
                </copy>
                <!-- /usr/share is for files that are the same on every architecture. -->
                <copy todir="${root}/usr/lib/madrigal/gateway" includeemptydirs="false">
                  <fileset dir="${assembly}/lib/gateway" includes="*/*"/>
                </copy>
                <copy file="${assembly}/contrib/90-madrigal.rules" todir="${root}/lib/udev/rules.d"/>

                <macrodef name="compress">
                  <attribute name="file"/>
                  <attribute name="todir"/>
                  <sequential>
                    <copy file="${project.basedir}/src/main/@{file}" todir="${root}/@{todir}" encoding="UTF-8">
                      <filterset>
                        <filter token="version" value="${project.version}"/>
                        <filter token="maintainer" value="${deb.maintainer}"/>
                      </filterset>
                    </copy>
                    <!-- Debian's policy asks for the best compression, which Ant's gzip task cannot give. -->
                    <exec executable="gzip" dir="${root}/@{todir}" failonerror="true">
                      <arg line="-9n @{file}"/>
                    </exec>
                  </sequential>
                </macrodef>
                <compress file="changelog" todir="usr/share/doc/madrigal"/>
                <compress file="madrigal.1" todir="usr/share/man/man1"/>
              </target>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <groupId>org.vafer</groupId>
        <artifactId>jdeb</artifactId>
        <version>1.15</version>
        <executions>
          <execution>
            <phase>package</phase>
            <goals>
              <goal>jdeb</goal>
            </goals>
            <configuration>
              <skipPOMs>false</skipPOMs>
              <controlDir>${project.basedir}/src/main/control</controlDir>
              <deb>${project.build.directory}/madrigal_${project.version}_${deb.architecture}.deb</deb>
              <dataSet>
                <data>
                  <type>directory</type>
                  <src>${root}</src>
                  <includes>etc/**</includes>
                  <conffile>true</conffile>
                </data>
                <data>
                  <type>directory</type>
                  <src>${root}</src>
                  <excludes>etc/**,${programs}</excludes>
                </data>
                <data>
                  <type>directory</type>
                  <src>${root}</src>
                  <includes>${programs}</includes>
                  <mapper>
                    <type>perm</type>
                    <filemode>755</filemode>
                  </mapper>
                </data>
                <data>
                  <type>link</type>
                  <linkName>/usr/bin/madrigal</linkName>
                  <linkTarget>../share/madrigal/bin/madrigal</linkTarget>
                </data>
                <data>
                  <type>link</type>
                  <linkName>/usr/share/madrigal/lib/gateway</linkName>
                  <linkTarget>../../../lib/madrigal/gateway</linkTarget>
                </data>
                <data>
                  <type>link</type>
                  <linkName>/var/lib/madrigal/etc</linkName>
                  <linkTarget>/etc/madrigal</linkTarget>
                </data>
              </dataSet>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <profile>
      <id>arm64</id>
      <activation>
        <os>
          <arch>aarch64</arch>
        </os>
      </activation>
      <properties>
        <deb.architecture>arm64</deb.architecture>
      </properties>
    </profile>
    <profile>
      <id>ppc64el</id>
      <activation>
        <os>
          <arch>ppc64le</arch>
        </os>
      </activation>
      <properties>
        <deb.architecture>ppc64el</deb.architecture>
      </properties>
    </profile>
  </profiles>
</project>
