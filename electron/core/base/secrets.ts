// Hides the known shapes of keys in text that leaves its conversation. What is stored is never changed.
import { rules } from '@secretlint/secretlint-rule-preset-recommend';
import { isObject } from '../../../shared/json.ts';

export const MASK = '••••••••';

type Range = [from: number, to: number];

interface Report {
  range: Range;
  message: Record<string, unknown> | undefined;
}

interface Scanner {
  file?(source: { content: string; filePath: string; ext: string }): unknown;
}

/** Nothing that secretlint knows is shorter, and most titles have no such word. */
const MAY_HOLD_A_KEY = /[\w-]{16}|:\/\/|-----BEGIN/;

const SECRET_NAME =
  '(?:[a-z0-9][_.-]?key(?:_base)?|token|secret|passw(?:or)?d|passphrase|[_.-]pass|[_.;-]pwd|credentials?|密码|口令|密钥)';
const CUT = String.raw`(?=…|\.\.\.|$)`;

/** What secretlint leaves alone. The first group of each is the secret. */
const OTHER_SHAPES = [
  // Keys of services that it does not know, and keys that were cut short, as in a title.
  /(?<![a-z\d])((?:sk-|[sr]k_(?:live|test)_|gh[pousr]_|github_pat_|glpat-|xox[a-z]-|xai-|gsk_|hf_|npm_|AIza|ya29\.)(?=[\w-]{0,99}(?:\d|[A-Z]))[\w-]{16,})/dg,
  new RegExp(
    String.raw`(?<![\w-])((?:sk-|[sr]k_live_|gh[pousr]_|github_pat_|glpat-|xox[a-z]-|AIza|AKIA|eyJ)[\w.-]{4,400}?)${CUT}`,
    'dg',
  ),
  /(?<![\w-])((?=(?:\d{0,9}[a-z_-]{1,99}\d){3})[\w-]{12,200})(?=…)/dgi,
  /(?<![\w-])(eyJ[\w-]{8,}\.eyJ[\w-]{8,}\.[\w-]*)/dg,
  /-----BEGIN [A-Z ]{0,30}PRIVATE KEY-----(?! [a-z]+ )((?:[\w+/=\s:,\\]|-(?!----))+)/dg,
  // Passwords that programs take as arguments.
  /(?<![\w-])--(?:password|passwd|passphrase|token|api-key|secret) +["']?(?![-$<{•])(?=[^\s"']{0,99}\d)([^\s"']{6,200})/dg,
  /\b(?:mysql|mariadb)\w{0,9} [^\n]{0,200}?(?<= )-p["']?(?![$<{•])([^\s"']{4,200})/dg,
  /\bcurl [^\n]{0,300}?(?<= )(?:-u|--user)[ =]?["']?[^\s:"']{1,100}:(?![$<{•])([^\s"']{4,200})/dg,
  /<(?:password|passphrase|secret|token|api-?_?key)>(?![$<{•])([^<\n]{4,2000})<\//dgi,
  /\b(?:Bearer|Authorization["']?: ?["']?(?:Basic|Token)) +(?=[a-z._-]{0,99}[\dA-Z])([\w.~+/=-]{16,})/dg,
  new RegExp(
    String.raw`:\/\/[^\s:/@]{0,100}:(?![$<{]|\d+(?:\/|${CUT}))([^\s/…]{1,200}(?=@)|[^\s/@…]{1,200}(?=…))`,
    'dg',
  ),
];

/** As in a `.env` file, in JSON, on a command line, or in Markdown, with the name in bold or the value as code. */
const ASSIGNMENT = new RegExp(
  String.raw`(${SECRET_NAME})(?:\\?["']|\*\*|\x60)?[ \t]{0,9}(?:=>|:=|[:=：])(?:\*\*)?[ \t]{0,9}(?:\*\*|\x60|(\\?["']))?((?<=["'])[^\n"'\\]{4,2000}|[^\s"'\\\x60]{4,2000})`,
  'dgi',
);

/** Code is full of such names, with a type, a variable or a placeholder after them. */
function isSecretValue(name: string, value: string, isQuoted: boolean): boolean {
  if (/^[$<{%[(*•]|^(?:true|false|null|none|undefined)\b|^\d{1,7}\W*$/i.test(value)) return false;
  if (!isQuoted && /^[a-z_]\w*(?:\.[a-z_]\w*)*[([<]|^(?:process|os|env|this|self|config)\./i.test(value)) return false;
  const isPassword = /pass|pwd|密码|口令/i.test(name);
  if (!isQuoted && !isPassword && /^[a-z_]+(?:\.[a-z_]\w*)+\W?$/.test(value)) return false;
  if ((name === name.toUpperCase() && /[A-Z]/.test(name)) || (isQuoted && /pass|secret/i.test(name))) return true;
  return value.length >= (isPassword ? 6 : 12) && /\d/.test(value) && !/\s/.test(value);
}

let reports: Report[] = [];
let scanners: Scanner[] | undefined;

/** The rules are run directly, since secretlint's own runner is asynchronous, and obeys comments in the text. */
function foundBySecretlint(content: string): Range[] {
  const context = {
    createTranslator: () => (_id: string, facts: unknown) => facts,
    report: (report: Report) => reports.push(report),
  };
  scanners ??= rules
    .filter(({ meta }) => meta.type === 'scanner' && !meta.id.endsWith('filter-comments'))
    .map((rule) => rule.create(context, { enableIDScanRule: true }));
  reports = [];
  for (const scanner of scanners) scanner.file?.({ content, filePath: '', ext: '' });
  return reports.map(({ range: [from, to], message }): Range => {
    // Some rules count the key's length from the start of its name.
    const key = Object.values(message ?? {}).find((fact) => typeof fact === 'string' && fact.length === to - from);
    const at = Math.max(from, key ? content.indexOf(key as string, from) : from);
    return [at, at + to - from];
  });
}

/** A line break that JSON has escaped, or a terminal's colour, would make a key look like the end of a word. */
// biome-ignore lint/suspicious/noControlCharactersInRegex: a colour starts with Escape
const JOINS_WORDS = /\\{1,4}[nrt]|(?:\x1b|\\{1,4}u001b)\[[\d;]{0,20}m/g;

/** `matchAll` copies its pattern, which would be most of the cost of listing sessions. */
function matchesOf(shape: RegExp, text: string): Iterable<RegExpExecArray> {
  return text.search(shape) < 0 ? [] : text.matchAll(shape);
}

function secretsIn(given: string): Range[] {
  const text = given.replace(JOINS_WORDS, (mark) => '\n'.repeat(mark.length));
  const found = MAY_HOLD_A_KEY.test(text) ? foundBySecretlint(text) : [];
  for (const shape of OTHER_SHAPES) for (const { indices } of matchesOf(shape, text)) found.push(indices?.[1] as Range);
  for (const { 1: name = '', 2: quote, 3: value = '', indices } of matchesOf(ASSIGNMENT, text))
    if (isSecretValue(name, value, quote !== undefined)) found.push(indices?.[3] as Range);
  return found.sort(([left], [right]) => left - right);
}

export function maskAndCount(text: string): { masked: string; count: number } {
  let masked = '';
  let count = 0;
  let done = 0;
  for (const [from, to] of /[-_:=.…：<]/.test(text) || /\b\w{16}/.test(text) ? secretsIn(text) : []) {
    if (from > done || count === 0) {
      masked += text.slice(done, from) + MASK;
      count++;
    }
    done = Math.max(done, to);
  }
  return { masked: masked + text.slice(done), count };
}

/** Mask before cutting a text short, since a part of a key is harder to tell. */
export function maskSecrets(text: string): string {
  return maskAndCount(text).masked;
}

/** Every text in a value that is plain data. */
export function maskSecretsIn<Value>(value: Value): Value {
  if (typeof value === 'string') return maskSecrets(value) as Value;
  if (Array.isArray(value)) return value.map(maskSecretsIn) as Value;
  if (!isObject(value)) return value;
  return Object.fromEntries(Object.entries(value).map(([key, inner]) => [key, maskSecretsIn(inner)])) as Value;
}

/** Also masks these values, whatever their shape. A program may repeat one, or just the token of a header. */
export function maskKnown(text: string, secrets: string[]): string {
  const parts = secrets.flatMap((secret) => [secret, ...secret.split(' ')]).filter(({ length }) => length >= 8);
  return parts.reduce((hidden, part) => hidden.replaceAll(part, MASK), maskSecrets(text));
}
