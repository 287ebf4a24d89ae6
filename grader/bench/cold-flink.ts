// A process of its own: prints the seconds that a new JVM takes to plan one query and replay two short scenarios.
import { join } from 'node:path';
import { loadReplaySpec } from '../course/load.ts';
import { readSubmission } from '../course/submission.ts';
import { bridgeClasses } from '../flink/bridge-classes.ts';
import { planOnFlink } from '../flink/flink-job.ts';
import { findInstallation } from '../flink/installation.ts';
import { askJvm } from '../flink/jvm.ts';
import { secondsOf } from './measure.ts';

const EXAMPLE = join('grader', 'cli', 'fixtures');

const { tables, scenarios } = loadReplaySpec(join(EXAMPLE, 'exercises', '03-temporal'));
const { text, file } = readSubmission(join(EXAMPLE, 'answers', 'correct.sql'));

// Compiling the bridge and looking for Java are the grader's work, so Flink is not charged for them.
bridgeClasses(findInstallation());
const looking = await secondsOf(findInstallation);
const seconds = await secondsOf(async () => {
  const job = await planOnFlink({ text, file, tables }, askJvm);
  for (const { events } of scenarios) await job.replay(events);
});
console.log(seconds - looking);
