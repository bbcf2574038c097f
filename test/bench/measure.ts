export function percentile(values, share) {
  return values.toSorted((left, right) => left - right)[Math.ceil(values.length * share) - 1];
}

/** Milliseconds for one of `times` runs in a row. */
export async function timed(work, times = 1) {
  const start = performance.now();
  for (let run = 0; run < times; run++) await work();
  return (performance.now() - start) / times;
}

/** The median of each measurement. They take turns, after a round that warms them up and is thrown away. */
export async function interleaved(rounds, ...measurements) {
  const samples = measurements.map(() => []);
  for (let round = 0; round <= rounds; round++) {
    for (const [index, measure] of measurements.entries()) {
      const sample = await measure();
      if (round > 0) samples[index].push(sample);
    }
  }
  return samples.map((all) =>
    Array.isArray(all[0])
      ? all[0].map((_, part) =>
          percentile(
            all.map((sample) => sample[part]),
            0.5,
          ),
        )
      : percentile(all, 0.5),
  );
}

const figure = (value, unit) =>
  `${Number(value.toPrecision(3)).toLocaleString('en', { maximumFractionDigits: 3 })} ${unit}`;

/** Timings vary by about this much from one run to the next. */
const NOISE = 1.1;

/** A row of a Markdown table. `ratio` bounds it by its floor, and `most` by a fixed figure. */
export function report(workload, [floor, value], { ratio, most, unit = 'ms', withRatio = true }) {
  const excess = Math.max(ratio === undefined ? 0 : value / floor / ratio, most === undefined ? 0 : value / most);
  const verdict = excess <= 1 ? 'yes' : excess <= NOISE ? 'within a tenth' : '**no**';
  const target = [ratio && `≤ ${ratio}×`, most && `≤ ${figure(most, unit)}`].filter(Boolean).join(', ');
  const measured =
    floor === undefined
      ? ['', figure(value, unit), '']
      : [figure(floor, unit), figure(value, unit), withRatio ? `${(value / floor).toFixed(2)}×` : ''];
  console.log(`| ${[workload, ...measured, target, target && verdict].join(' | ')} |`);
}

export function heading(title, floor = 'Floor', subject = 'Dogear') {
  console.log(
    `\n## ${title}\n\n| Workload | ${floor} | ${subject} | Ratio | Target | Met |\n| --- | --- | --- | --- | --- | --- |`,
  );
}
