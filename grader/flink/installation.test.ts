import { tmpdir } from 'node:os';
import { expect, test } from 'vitest';
import { findInstallation, modulesProblem } from './installation.ts';

test('without Flink and Java, it says how to install both', () => {
  expect(() => findInstallation({ JAVA_HOME: tmpdir() })).toThrow(
    /FLINK_HOME is not set.*apache-flink-libraries=2\.2\.0.*does not run.*openjdk/s,
  );
});

test('a FLINK_HOME without Flink is named', () => {
  expect(() => findInstallation({ FLINK_HOME: tmpdir(), JAVA_HOME: tmpdir() })).toThrow('no lib/flink-dist-2.2.0.jar');
});

test('Java must be a JDK, of version 17 or later', () => {
  expect(modulesProblem('java.base@17.0.15\njdk.compiler@17.0.15\n')).toBeUndefined();
  expect(modulesProblem('java.base@17.0.15\n')).toContain('This Java is a JRE');
  expect(modulesProblem('java.base@11.0.2\njdk.compiler@11.0.2\n')).toContain('older');
});
