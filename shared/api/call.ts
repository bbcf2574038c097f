import { z } from 'zod';

interface Call<Args extends z.ZodType, Result> {
  args: Args;
  /** Never set: it carries the type. */
  result?: Result;
}

export function takes<Shape extends z.ZodRawShape>(shape: Shape) {
  return { gives: <Result>(): Call<z.ZodObject<Shape, z.core.$strict>, Result> => ({ args: z.strictObject(shape) }) };
}
