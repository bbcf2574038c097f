import type { Language } from './language.ts';
import { CATALOGUE } from './messages/catalogue.ts';
import { compile, type Template, valuesIn } from './messages/template.ts';
import { valueInChinese } from './messages/values.ts';

/** Real messages nest less deeply. The limit keeps the work in proportion to the text. */
const DEEPEST_CAUSE = 5;

let templates: Template[] | undefined;

function fill({ names, chinese }: Template, values: string[], depth: number): string | undefined {
  const filled = new Map<string, string>();
  for (const [index, name] of names.entries()) {
    const value = valueInChinese(name, values[index] as string, (cause) => translate(cause, depth + 1));
    if (value === undefined) return undefined;
    filled.set(name, value);
  }
  return chinese.replace(/\{(\w+)\}/g, (_, name: string) => filled.get(name) ?? '');
}

function translate(text: string, depth: number): string | undefined {
  if (depth > DEEPEST_CAUSE) return undefined;
  templates ??= CATALOGUE.map(compile);
  const fits = templates.flatMap((template) => {
    const values = valuesIn(template, text);
    return values ? { template, values } : [];
  });
  // A message also fits the template of the cause that it ends in. The outer one is that whose own words come first.
  fits.sort(
    (left, right) =>
      right.template.opening.length - left.template.opening.length ||
      (left.values[0]?.length ?? 0) - (right.values[0]?.length ?? 0) ||
      right.template.fixedLength - left.template.fixedLength,
  );
  for (const { template, values } of fits) {
    const chinese = fill(template, values, depth);
    if (chinese !== undefined) return chinese;
  }
  return undefined;
}

/**
 * A message of the core, for showing. The core writes English alone, since its messages are stored and scripts read
 * them. Text that the catalogue does not know comes back as it is.
 */
export function inLanguage(text: string, language: Language): string {
  return language === 'en' ? text : (translate(text, 0) ?? text);
}
