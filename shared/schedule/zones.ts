import { invalidRule } from './rule.ts';

/** The zone's name as the zone database spells it, or nothing if there is no such zone. */
export function knownZone(name: string): string | undefined {
  try {
    const { timeZone } = new Intl.DateTimeFormat('en', { timeZone: name }).resolvedOptions();
    // ICU answers with older aliases (Asia/Calcutta); the user's own spelling is kept when it is well formed.
    return timeZone.toLowerCase() !== name.toLowerCase() && /^[A-Z][a-z]+\/[A-Z][a-z]/.test(name) ? name : timeZone;
  } catch {
    return undefined;
  }
}

export function requireZone(name: string): string {
  const zone = knownZone(name.trim());
  if (!zone) throw invalidRule(`"${name}" is not a known time zone. Use a name such as Europe/Berlin.`);
  return zone;
}
