export interface InTurn {
  <Result>(work: () => Result | Promise<Result>): Promise<Result>;
  /** Resolves once all the work that has been given so far has ended. It never rejects. */
  ended(): Promise<void>;
}

const ignore = (): void => {};

/** Gives a function that starts each piece of work when the one before has ended, however that ended. */
export function oneAtATime(): InTurn {
  let last = Promise.resolve();
  const inTurn = <Result>(work: () => Result | Promise<Result>): Promise<Result> => {
    const result = last.then(work);
    last = result.then(ignore, ignore);
    return result;
  };
  return Object.assign(inTurn, { ended: () => last });
}
