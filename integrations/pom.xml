<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.github.approvalfsm</groupId>
    <artifactId>approval-fsm-parent</artifactId>
    <version>0.4.0</version>
    <relativePath>../pom.xml</relativePath>
  </parent>

  <artifactId>approval-fsm-integrations</artifactId>
  <packaging>pom</packaging>
  <description>The parent of the optional artifacts that need a framework.</description>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-source-plugin</artifactId>
      </plugin>
      <plugin>
        <artifactId>maven-javadoc-plugin</artifactId>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <!-- The demo profile switches this one off, so that the demo starts quickly. -->
    <profile>
      <id>all-integrations</id>
      <activation>
        <activeByDefault>true</activeByDefault>
      </activation>
      <modules>
        <module>approval-fsm-gate</module>
        <module>approval-fsm-gate-suite</module>
        <module>approval-fsm-langchain4j</module>
        <module>approval-fsm-spring-ai</module>
        <module>approval-fsm-agentscope</module>
        <module>approval-fsm-acp</module>
        <module>approval-fsm-slack</module>
        <module>approval-fsm-markdown</module>
        <module>approval-fsm-check</module>
        <module>approval-fsm-feishu-check</module>
        <module>approval-fsm-slack-check</module>
        <module>approval-fsm-redis</module>
        <module>approval-fsm-spring-boot-starter</module>
      </modules>
    </profile>
    <profile>
      <id>demo</id>
    </profile>
  </profiles>
</project>
