<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>org.madrigal</groupId>
    <artifactId>madrigal-parent</artifactId>
    <version>0.2.0</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>

  <artifactId>madrigal-gateway-library</artifactId>
  <packaging>pom</packaging>
  <name>Madrigal :: Native fragments :: Gateway library</name>
  <description>The libibumad interface over the gateway's socket, the attach command that preloads it, and the quick client of exec</description>

  <build>
    <plugins>
      <!-- The sources are shipped too, for a machine of another kind than the one that built the distribution. -->
      <plugin>
        <artifactId>maven-antrun-plugin</artifactId>
        <executions>
          <execution>
            <id>compile-c</id>
            <phase>compile</phase>
            <goals>
              <goal>run</goal>
            </goals>
            <configuration>
              <target>
                <sync todir="${project.build.directory}/gateway">
                  <fileset dir="${project.basedir}/src/main/c"/>
                </sync>
                <exec executable="sh" failonerror="true">
                  <arg file="${project.build.directory}/gateway/build"/>
                  <arg value="--if-possible"/>
                </exec>
              </target>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
