<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>oni.ripper</groupId>
    <artifactId>oni-ripper</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>oni.sink.file</artifactId>
  <description>The modes file, json, csv, jsonl and stdout</description>

  <dependencies>
    <dependency>
      <groupId>oni.ripper</groupId>
      <artifactId>oni.api</artifactId>
    </dependency>
    <dependency>
      <groupId>oni.ripper</groupId>
      <artifactId>oni.format</artifactId>
    </dependency>
    <dependency>
      <groupId>oni.ripper</groupId>
      <artifactId>oni.disk</artifactId>
    </dependency>
    <dependency>
      <groupId>org.osgi</groupId>
      <artifactId>org.osgi.service.component.annotations</artifactId>
    </dependency>
    <dependency>
      <groupId>oni.ripper</groupId>
      <artifactId>oni.sink.contract</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>oni.ripper</groupId>
      <artifactId>oni.test.disk</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
