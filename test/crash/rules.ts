import { MINUTE } from './owner.ts';

/** Wall-clock rules, each with its own test of a minute of the day. The workload stays within Berlin's winter. */
export const CALENDAR_RULES = {
  'every day at 9:00': (minute) => minute === 9 * 60,
  'weekdays at 10:30': (minute) => minute === 10 * 60 + 30,
  '*/25 * * * *': (minute) => (minute % 60) % 25 === 0,
  'RRULE:FREQ=HOURLY;BYMINUTE=5,35;BYSECOND=0': (minute) => minute % 30 === 5,
};

/** Worked out here, so as not to take the product's word for it. A calendar rule's words begin its title. */
export function* instantsOf({ rule, title, createdAt }) {
  if (rule.kind === 'once') return yield Date.parse(rule.at);
  const made = Date.parse(createdAt);
  const matches = CALENDAR_RULES[title.split(' #')[0]];
  const step = matches ? MINUTE : rule.seconds * 1000;
  for (let at = matches ? made - (made % MINUTE) : Date.parse(rule.start); ; at += step)
    if (at > made && (!matches || matches((at / MINUTE + 60) % 1440))) yield at;
}
