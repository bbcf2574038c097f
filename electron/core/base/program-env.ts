import type { Host } from './host.ts';

const DOGEARS_OWN = /^(DOGEAR_(MODEL.*|PHONE_TOKEN|SYNC_PASSWORD)|ELECTRON_RUN_AS_NODE)$/;

/** For a program of the user's: their shell's variables without Dogear's keys, and the values that it must not repeat. */
export async function programEnv(host: Host): Promise<{ env: NodeJS.ProcessEnv; secrets: string[] }> {
  const inherited = Object.entries(await host.commandEnv()).filter(([variable]) => !DOGEARS_OWN.test(variable));
  const secrets = inherited.flatMap(([variable, value]) => (/KEY|TOKEN|SECRET|PASS/i.test(variable) && value) || []);
  return { env: Object.fromEntries(inherited), secrets };
}
