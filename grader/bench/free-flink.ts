// Flink with no lockstep: java/FreeRun.java, on a JVM with its usual compilers and collector.
import { mkdirSync, readdirSync, writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { feed } from '../flink/feed.ts';
import { findInstallation } from '../flink/installation.ts';
import { screenScript } from '../flink/script.ts';
import { outputOf } from './measure.ts';
import { eventsOf, type StreamResult, taskOf, type Workload } from './workloads.ts';

const SOURCES = join('grader', 'bench', 'java');

/** Enough that the collector is never short of room. */
const HEAP = ['-Xms2g', '-Xmx4g'];

/** `plain` has Flink's defaults, and `tuned` has object reuse and mini-batch. */
export type FreeFlink = (workload: Workload, events: number, runs: number) => Record<'plain' | 'tuned', StreamResult>;

export function compileFreeFlink(scratch: string): FreeFlink {
  const { java, jars } = findInstallation();
  const classes = join(scratch, 'classes');
  const services = join(classes, 'META-INF', 'services');
  mkdirSync(services, { recursive: true });
  writeFileSync(join(services, 'org.apache.flink.table.factories.Factory'), 'MemoryConnector\n');
  writeFileSync(join(classes, 'log4j2.properties'), 'rootLogger.level = OFF\n');
  const sources = [...readdirSync(SOURCES).map((file) => join(SOURCES, file)), 'grader/flink/java/Values.java'];
  outputOf(java, ['-cp', jars, '-m', 'jdk.compiler/com.sun.tools.javac.Main', '-proc:none', '-d', classes, ...sources]);

  return (workload, events, runs) => {
    const { wire, inputs } = screenScript(taskOf(workload));
    const file = join(scratch, 'stream.jsonl');
    writeFileSync(
      file,
      [wire, ...feed(inputs, [...eventsOf(workload, events)])].map((x) => JSON.stringify(x)).join('\n'),
    );
    const options = [...HEAP, `-Djava.io.tmpdir=${scratch}`, '-cp', [classes, jars].join(delimiter)];
    return JSON.parse(outputOf(java, [...options, 'FreeRun', String(runs), file]));
  };
}
