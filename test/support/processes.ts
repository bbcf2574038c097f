import { readdirSync, readFileSync } from 'node:fs';

/** On Linux: the commands of the processes that came from an agent that was started with this home folder. */
export function agentProcesses(home) {
  return readdirSync('/proc').flatMap((pid) => {
    try {
      const env = readFileSync(`/proc/${pid}/environ`, 'utf8').split('\0');
      const isOurs = env.includes(`HOME=${home}`) && env.some((line) => line.startsWith('DOGEAR_TURN='));
      return isOurs ? readFileSync(`/proc/${pid}/cmdline`, 'utf8').replaceAll('\0', ' ') : [];
    } catch {
      return [];
    }
  });
}
