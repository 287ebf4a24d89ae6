import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { UsageError } from '../model/errors.ts';

export const FLINK_VERSION = '2.2.0';
const JAVA_VERSION = 17;

const INSTALL_FLINK = `Install its jars with micromamba (or conda):
  micromamba create -y -p ./flink -c conda-forge --no-deps apache-flink-libraries=${FLINK_VERSION}
and set FLINK_HOME to the folder flink/pyflink. An unpacked Flink ${FLINK_VERSION} distribution works too.`;

const INSTALL_JAVA = `Install one with either of
  apt-get install openjdk-${JAVA_VERSION}-jdk-headless
  micromamba create -y -p ./java -c conda-forge openjdk=${JAVA_VERSION}
and have its java on the PATH, or set JAVA_HOME.`;

export interface Installation {
  /** The command that starts Java. */
  readonly java: string;
  /** Flink's jars, as a class path entry. */
  readonly jars: string;
}

/** Finds Flink through FLINK_HOME, and Java through JAVA_HOME or the PATH. Otherwise says what to install. */
export function findInstallation(env: NodeJS.ProcessEnv = process.env): Installation {
  const java = env.JAVA_HOME ? join(env.JAVA_HOME, 'bin', 'java') : 'java';
  const lib = resolve(env.FLINK_HOME ?? '', 'lib');
  const problems = [flinkProblem(env.FLINK_HOME, lib), javaProblem(java, env)].filter(Boolean);
  if (problems.length > 0) throw new UsageError(`Cannot run on Flink. ${problems.join('\n')}`);
  return { java, jars: join(lib, '*') };
}

let installed: boolean | undefined;

export function isFlinkInstalled(): boolean {
  try {
    installed ??= Boolean(process.env.FLINK_HOME && findInstallation());
  } catch {
    installed = false;
  }
  return installed;
}

function flinkProblem(home: string | undefined, lib: string): string | undefined {
  if (!home) return `It needs Apache Flink ${FLINK_VERSION}, and FLINK_HOME is not set. ${INSTALL_FLINK}`;
  const jar = `flink-dist-${FLINK_VERSION}.jar`;
  return existsSync(join(lib, jar)) ? undefined : `FLINK_HOME is ${home}, which has no lib/${jar}. ${INSTALL_FLINK}`;
}

function javaProblem(java: string, env: NodeJS.ProcessEnv): string | undefined {
  const { stdout, error } = spawnSync(java, ['--list-modules'], { encoding: 'utf8', env });
  return error ? `It needs a JDK ${JAVA_VERSION}, and "${java}" does not run. ${INSTALL_JAVA}` : modulesProblem(stdout);
}

/** Judges the output of `java --list-modules`, which is empty before Java 9. */
export function modulesProblem(modules: string): string | undefined {
  const version = Number(/^java\.base@(\d+)/m.exec(modules)?.[1] ?? 8);
  if (version < JAVA_VERSION) return `It needs a JDK ${JAVA_VERSION}, and this Java is older. ${INSTALL_JAVA}`;
  if (/^jdk\.compiler@/m.test(modules)) return undefined;
  return `This Java is a JRE. The bridge to Flink is compiled on first use, which takes a JDK. ${INSTALL_JAVA}`;
}
