export type JsonObject = Record<string, unknown>;

export function isObject(value: unknown): value is JsonObject {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

export function isInt(value: unknown, minimum: number = Number.MIN_SAFE_INTEGER): value is number {
  return Number.isSafeInteger(value) && (value as number) >= minimum;
}

export function isFilledString(value: unknown): value is string {
  return typeof value === 'string' && value !== '';
}

export function hasKeys(object: JsonObject, ...keys: string[]): boolean {
  return keys.every((key) => Object.hasOwn(object, key));
}

/** Whether the object has every required key, and no other but the optional ones. */
export function hasExactly(object: JsonObject, required: string[], optional: string[] = []): boolean {
  return (
    hasKeys(object, ...required) && Object.keys(object).every((key) => required.includes(key) || optional.includes(key))
  );
}

/** Reads a path out of data whose shape nobody has checked. */
export function pick(value: unknown, ...path: string[]): unknown {
  return path.reduce((current, key) => (isObject(current) ? current[key] : undefined), value);
}

/** Equality as JSON sees it: key order and `undefined` values do not count. */
export function jsonEqual(left: unknown, right: unknown): boolean {
  if (left === right) return true;
  if (Array.isArray(left) && Array.isArray(right)) {
    return left.length === right.length && left.every((item, index) => jsonEqual(item, right[index]));
  }
  if (!isObject(left) || !isObject(right)) return false;
  const keys = definedKeys(left);
  return (
    keys.length === definedKeys(right).length &&
    keys.every((key) => Object.hasOwn(right, key) && jsonEqual(left[key], right[key]))
  );
}

function definedKeys(object: JsonObject): string[] {
  return Object.keys(object).filter((key) => object[key] !== undefined);
}

/** Undefined for what is not JSON. */
export function parsedJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
