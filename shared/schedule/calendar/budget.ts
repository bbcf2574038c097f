// Bounds the work that the date libraries do for one piece of text. Outside `withinBudget` there is no bound.

/** Questions to a library. An everyday rule needs fewer than ten. */
const MOST_QUESTIONS = 28;

let left = Infinity;

export function hasBudget(): boolean {
  return left !== Infinity;
}

/** Counts one question, or with `all` one that turned out too hard. Throws once the budget is spent. */
export function spend(all = false): void {
  left = all ? -1 : left - 1;
  if (left < 0) throw new Error('The budget for reading a rule is spent.');
}

/** Gives up before work that may need more questions than are left, so that none of it is done twice. */
export function requireBudget(questions: number): void {
  if (questions > left) spend(true);
}

/** Undefined if it would take more, even where `work` caught the error and went on. */
export function withinBudget<Result>(work: () => Result): { result: Result } | undefined {
  left = MOST_QUESTIONS;
  try {
    const result = work();
    return left < 0 ? undefined : { result };
  } catch (error) {
    if (left < 0) return undefined;
    throw error;
  } finally {
    left = Infinity;
  }
}
