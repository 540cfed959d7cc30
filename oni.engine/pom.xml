<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>oni.ripper</groupId>
    <artifactId>oni-ripper</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>oni.engine</artifactId>
  <description>Capture, journal and delivery</description>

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
      <groupId>com.ibm.informix</groupId>
      <artifactId>jdbc</artifactId>
    </dependency>
    <dependency>
      <groupId>com.fasterxml.jackson.core</groupId>
      <artifactId>jackson-core</artifactId>
    </dependency>
    <dependency>
      <groupId>com.github.jsqlparser</groupId>
      <artifactId>jsqlparser</artifactId>
    </dependency>
    <dependency>
      <!-- Not a bundle, so bnd.bnd copies it into this one. -->
      <groupId>com.google.re2j</groupId>
      <artifactId>re2j</artifactId>
      <optional>true</optional>
    </dependency>
    <dependency>
      <groupId>org.yaml</groupId>
      <artifactId>snakeyaml</artifactId>
    </dependency>
    <dependency>
      <groupId>org.osgi</groupId>
      <artifactId>org.osgi.service.component.annotations</artifactId>
    </dependency>
    <dependency>
      <groupId>oni.ripper</groupId>
      <artifactId>oni.simulator</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>oni.ripper</groupId>
      <artifactId>oni.test.disk</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <resources>
      <resource>
        <directory>src/main/resources</directory>
        <filtering>true</filtering>
      </resource>
    </resources>
  </build>
</project>
