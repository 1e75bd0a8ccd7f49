<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.github.approvalfsm</groupId>
    <artifactId>approval-fsm-parent</artifactId>
    <version>0.4.0</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>

  <artifactId>approval-fsm-examples</artifactId>
  <packaging>pom</packaging>
  <description>The parent of the examples and benchmarks, which are never installed or published.</description>

  <properties>
    <maven.install.skip>true</maven.install.skip>
    <maven.deploy.skip>true</maven.deploy.skip>
  </properties>

  <profiles>
    <!-- Every example is listed here. The demo profile switches this one off, so that the demo starts quickly. -->
    <profile>
      <id>all-examples</id>
      <activation>
        <activeByDefault>true</activeByDefault>
      </activation>
      <modules>
        <module>demo</module>
        <module>feishu-bot</module>
        <module>ops-bot</module>
        <module>coding-bot</module>
        <module>../benchmarks</module>
        <module>remote-runtime</module>
      </modules>
    </profile>
    <profile>
      <id>demo</id>
      <modules>
        <module>demo</module>
      </modules>
    </profile>
  </profiles>
</project>
