import { z } from 'zod';

interface Call<Args extends z.ZodType, Result> {
  readonly args: Args;
  /** Never set: it carries the type. */
  result?: Result;
}

/** The schema is put together on first use, since a command needs one of the hundred. */
export function takes<Shape extends z.ZodRawShape>(shape: Shape) {
  let schema: z.ZodObject<Shape, z.core.$strict> | undefined;
  return {
    gives: <Result>(): Call<NonNullable<typeof schema>, Result> => ({
      get args() {
        schema ??= z.strictObject(shape);
        return schema;
      },
    }),
  };
}
