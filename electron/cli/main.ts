import { runHere } from './run.ts';

void runHere(process.argv.slice(2)).then((status) => {
  process.exitCode = status || process.exitCode;
});
