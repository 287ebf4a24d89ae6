// Declares the commands. Each is imported only when it runs, and gives its exit status.
import { Command, CommanderError, Option } from 'commander';
import { GRADER_VERSION } from '../grading/report.ts';
import { FORMATS } from '../report/formats.ts';
import { EXIT, reportFault } from './exit-status.ts';
import {
  assignmentOption,
  engineOption,
  outputOption,
  portNumber,
  rubricsOption,
  seedOption,
  submissionOption,
  wholeNumber,
} from './options.ts';

function exitWith(status: number): void {
  process.exitCode = status;
}

const program = new Command('grade')
  .description('Grades streaming SQL: is it the right kind of query, and does it converge to the right answer?')
  .version(GRADER_VERSION)
  .enablePositionalOptions()
  .exitOverride()
  .showHelpAfterError('See --help.');

program
  .argument('[exercise...]', "an exercise's folder, or exercises for all (default: the one that you are in)")
  .addOption(assignmentOption())
  .addOption(submissionOption())
  .option('--format <name>', Object.keys(FORMATS).join(', '), 'text')
  .addOption(outputOption())
  .addOption(rubricsOption())
  .addOption(seedOption())
  .addOption(engineOption())
  .option('--watch', 'grade again on every save')
  .option('--reveal', 'show the hidden scenarios of a rubric that you hold')
  .action(async (names, flags) => exitWith(await (await import('./grade.ts')).gradeCommand(names, flags)));

program
  .command('open')
  .description('work through the course in your browser, and see inside your query')
  .argument('[exercise]', 'the exercise to start at (default: the first that you have not passed)')
  .option('--port <number>', 'the port on 127.0.0.1 (default: any that is free)', portNumber)
  .option('--no-browser', 'only print the address')
  .addOption(rubricsOption())
  .addOption(seedOption())
  .action(async (name, flags) => exitWith(await (await import('./open.js')).openCommand(name, flags)));

program
  .command('replay')
  .description('show a changelog event by event, with no verdict')
  .argument('[exercise]', "the exercise's folder (default: the one that you are in)")
  .addOption(submissionOption())
  .option('--sink <name>', 'only this one of the tables that the query writes to')
  .option('--scenario <name>', 'the scenario (default: every written one; the first for json)')
  .option('--events <numbers>', 'only these events of the scenario, as in 2,5,7')
  .option('--input <file>', "your own events, in YAML or CSV, with DuckDB's answer beside the result")
  .option('--state', 'show what each operator holds and waits for, after every event')
  .addOption(new Option('--format <name>', 'how to show it').choices(['text', 'json', 'html']).default('text'))
  .addOption(outputOption())
  .addOption(rubricsOption())
  .addOption(seedOption())
  .addOption(engineOption())
  .action(async (name, flags) => exitWith(await (await import('./replay.ts')).replayCommand(name, flags)));

program
  .command('explain')
  .description("show a query's plan: its operators, their kinds and their state")
  .argument('[exercise]', "the exercise's folder (default: the one that you are in)")
  .addOption(submissionOption())
  .addOption(new Option('--format <name>', 'how to show it').choices(['text', 'json']).default('text'))
  .option('--stages', "also show the relation after each of the planner's stages")
  .addOption(outputOption())
  .action(async (name, flags) => exitWith(await (await import('./explain.ts')).explainCommand(name, flags)));

program
  .command('list')
  .description('show your progress through the course')
  .argument('[exercises]', 'the folder of exercises (default: the course that you are in)')
  .addOption(assignmentOption())
  .addOption(submissionOption())
  .addOption(rubricsOption())
  .addOption(seedOption())
  .action(async (course, flags) => exitWith(await (await import('./list.ts')).listCommand(course, flags)));

program
  .command('hint')
  .description('show the next hint')
  .argument('[exercise]', "the exercise's folder (default: the one that you are in)")
  .addOption(rubricsOption())
  .action(async (name, flags) => exitWith((await import('./hint.ts')).hintCommand(name, flags)));

program
  .command('reset')
  .description('bring back the starter, and keep your answer beside it')
  .argument('[exercise]', "the exercise's folder (default: the one that you are in)")
  .action(async (name) => exitWith((await import('./reset.ts')).resetCommand(name)));

program
  .command('update')
  .description("take the course's new exercises into your copy, and keep your answers")
  .argument('<repository>', "the git address or the folder of your instructor's release")
  .action(async (source) => exitWith((await import('./update.ts')).updateCommand(source)));

program
  .command('check')
  .description('prove that exercises are sound')
  .argument('[exercise...]', "an exercise's folder (default: the one that you are in, or the whole course)")
  .option('--write', 'fill in the expected kinds from the solution')
  .option('--seeds <count>', 'how many seeds to try, from --seed on (default: 3, or 1 on Flink)', wholeNumber)
  .addOption(seedOption())
  .addOption(rubricsOption())
  .addOption(engineOption())
  .action(async (names, flags) => exitWith(await (await import('./check.ts')).checkCommand(names, flags)));

program
  .command('new')
  .description('add an exercise and its rubric to the course that you are in')
  .argument('<id>', 'the name of its folders, such as 15-session-windows')
  .action(async (id) => exitWith((await import('./new.ts')).newCommand(id)));

program
  .command('init')
  .description('start a course from the exercises that come with the grader')
  .argument('<dir>', "the course's folder")
  .action(async (folder) => exitWith((await import('./init.ts')).initCommand(folder)));

program
  .command('class')
  .description("grade every student's work with your own specs")
  .argument('<folder or zip>', 'a folder for each student, cloned repositories, or a download from an LMS')
  .option('--exercises <dir>', 'the folder of exercises', 'exercises')
  .option('--only <id...>', 'grade only these exercises')
  .addOption(assignmentOption())
  .option('--format <name>', 'text, json, html, markdown, junit, csv, lti, canvas, moodle', 'text')
  .addOption(outputOption())
  .option('--roster <csv>', "each student's login, LMS id, name and group")
  .option('--sheet <csv>', 'the gradebook that you downloaded, for canvas or moodle to fill in')
  .option('--column <title>', "the sheet's column that takes the total")
  .option('--overrides <csv>', 'scores that you set: student,exercise,score')
  .option('--times <csv>', 'when each student handed in: student,time')
  .option('--extensions <csv>', 'later deadlines: student,assignment,due')
  .option('--feedback <dir>', 'write a page for each student, and the zip that Canvas or Moodle takes back')
  .option('--since <report.json>', 'list each score that differs from this earlier report, and why')
  .option('--reveal', 'show the hidden scenarios')
  .option('--no-cache', 'grade every answer afresh, and keep no verdict for the next run')
  .addOption(rubricsOption())
  .addOption(seedOption())
  .addOption(engineOption())
  .action(async (source, flags) => exitWith(await (await import('./class.ts')).classCommand(source, flags)));

program
  .command('release')
  .description("write the students' repository, or a platform's autograder")
  .argument('<dir>', 'where to write it; an earlier release there is updated')
  .option('--exercises <dir>', 'the folder of exercises', 'exercises')
  .addOption(assignmentOption())
  .option('--only <id...>', 'release only these exercises')
  .addOption(
    new Option('--for <whom>', 'what to write')
      .choices(['students', 'gradescope', 'classroom50', 'prairielearn'])
      .default('students'),
  )
  .addOption(rubricsOption())
  .action(async (folder, flags) => exitWith(await (await import('./release.ts')).releaseCommand(folder, flags)));

// A reader that has seen enough, such as `head`, closes the pipe.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') exitWith(reportFault(error));
});

program.parseAsync().catch((error: unknown) => {
  // Commander has printed its own message.
  if (error instanceof CommanderError) exitWith(error.exitCode === 0 ? EXIT.passed : EXIT.usage);
  else exitWith(reportFault(error));
});
