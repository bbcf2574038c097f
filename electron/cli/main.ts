import { runHere } from './run.ts';

process.exitCode = (await runHere(process.argv.slice(2))) || process.exitCode;
