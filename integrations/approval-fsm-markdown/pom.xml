<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.github.approvalfsm</groupId>
    <artifactId>approval-fsm-integrations</artifactId>
    <version>0.4.0</version>
  </parent>

  <artifactId>approval-fsm-markdown</artifactId>
  <name>approval-fsm-markdown</name>
  <description>Reads a model's Markdown as rich text, which mentions nobody and hides no address.</description>

  <properties>
    <commonmark.version>0.33.0</commonmark.version>
  </properties>

  <dependencies>
    <dependency>
      <groupId>io.github.approvalfsm</groupId>
      <artifactId>approval-fsm-core</artifactId>
    </dependency>
    <dependency>
      <groupId>org.commonmark</groupId>
      <artifactId>commonmark</artifactId>
      <version>${commonmark.version}</version>
    </dependency>
    <dependency>
      <groupId>org.commonmark</groupId>
      <artifactId>commonmark-ext-gfm-tables</artifactId>
      <version>${commonmark.version}</version>
    </dependency>
    <dependency>
      <groupId>org.commonmark</groupId>
      <artifactId>commonmark-ext-gfm-strikethrough</artifactId>
      <version>${commonmark.version}</version>
    </dependency>
    <dependency>
      <groupId>io.github.approvalfsm</groupId>
      <artifactId>approval-fsm-feishu</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>io.github.approvalfsm</groupId>
      <artifactId>approval-fsm-slack</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>com.slack.api</groupId>
      <artifactId>slack-api-client</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>io.github.approvalfsm</groupId>
      <artifactId>approval-fsm-testkit</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-simple</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
