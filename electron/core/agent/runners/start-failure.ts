import { messageOf } from '../../../../shared/errors.ts';
import { pick } from '../../../../shared/json.ts';
import { type Words, worded } from '../../../../shared/locales/wording.ts';
import { excerpt } from '../../../../shared/text.ts';
import { maskKnown, maskSecrets } from '../../base/secrets.ts';

const LONGEST_CAUSE = 400;

/** The lines of a crash that say what went wrong, without the stack trace that surrounds them. */
export function complaintIn(stderr: string): string {
  const lines = maskSecrets(stderr)
    .split(/\r?\n/)
    .filter((line) => /^\S/.test(line) && !/^(Node\.js v|Traceback |[}\]]$)/.test(line));
  const firstFault = lines.findIndex((line) => /(error|exception|fatal|panic)\b/i.test(line));
  const text = lines.slice(Math.max(0, firstFault)).join(' ');
  return firstFault < 0 ? text.slice(-LONGEST_CAUSE) : text;
}

/** Why a server could not be reached, in words that its user can act on. */
export function causeOf(error: unknown, command: string, stderr: string, secrets: string[]): Words {
  if (pick(error, 'code') === 'ENOENT')
    return worded('models.noProgramNamed', { command: withoutSecrets(command, secrets) });
  const status = pick(error, 'data', 'status');
  if (status === 401 || status === 403) return worded('models.signInRefused', { n: status });
  if (status === 404) return worded('models.nothingAnswersAddress');
  const complaint = complaintIn(stderr);
  if (complaint)
    return worded('models.itPrinted', {
      said: withoutSecrets(messageOf(error), secrets),
      said2: withoutSecrets(complaint, secrets),
    });
  let root = error;
  while (pick(root, 'cause')) root = pick(root, 'cause');
  return withoutSecrets(root === error ? messageOf(error) : `${messageOf(error)}: ${messageOf(root)}`, secrets);
}

/** The start of a program's complaint. */
export function withoutSecrets(text: string, secrets: string[]): string {
  return excerpt(maskKnown(text, secrets), LONGEST_CAUSE);
}
