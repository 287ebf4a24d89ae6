import { Command } from 'commander';

await new Command('grade').description('Grades streaming SQL exercises').parseAsync();
