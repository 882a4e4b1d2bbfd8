// Runs rules on pages, and keeps one rule's trouble from the others.
import { compileRule } from './compile.ts';
import { type Matcher, Page } from './page.ts';
import type { Outcome, Rule } from './rule.ts';
import { runWithTimeLimit } from './time-limit.ts';

export interface Job {
  readonly url: string;
  readonly html: string;
  /** The names of the rules to run on it. */
  readonly rules: readonly string[];
}

const MAX_TIMEOUTS = 3;
const MAX_VALUE_LENGTH = 2000;

export class RuleRunner {
  readonly #matchers: ReadonlyMap<string, Matcher>;
  readonly #limitMs: number;
  readonly #timeouts = new Map<string, number>();

  /** `limitMs` is for one rule on one page. The rules in `givenUp` are not run. */
  constructor(rules: Readonly<Record<string, Rule>>, limitMs: number, givenUp: readonly string[] = []) {
    this.#matchers = new Map(Object.entries(rules).map(([name, rule]) => [name, compileRule(rule)]));
    this.#limitMs = limitMs;
    for (const name of givenUp) this.#timeouts.set(name, MAX_TIMEOUTS);
  }

  /** The rules that ran out of time so often that the other pages are spared the wait. */
  get givenUp(): string[] {
    return [...this.#timeouts.keys()].filter((name) => this.#isGivenUp(name));
  }

  /** For each job, the outcome of each of its rules. */
  run(jobs: readonly Job[]): Outcome[][] {
    const outcomes = jobs.map((): Outcome[] => []);
    const steps = jobs.flatMap((job, at) => job.rules.map((name, place) => ({ job, at, name, place })));
    let current: { job: Job; page: Page } | undefined;
    const settle = (index: number, decide: (name: string, page: Page) => Outcome): void => {
      const { job, at, name, place } = steps[index] as (typeof steps)[number];
      if (current?.job !== job) current = { job, page: new Page(job.html, job.url) };
      (outcomes[at] as Outcome[])[place] = decide(name, current.page);
    };
    runWithTimeLimit(
      { count: steps.length, limitMs: this.#limitMs },
      (index) => settle(index, (name, page) => this.#match(name, page)),
      (index) => {
        settle(index, (name) => this.#timedOut(name));
        // The rule may have been ended in the middle of parsing it.
        current = undefined;
      },
    );
    return outcomes;
  }

  #isGivenUp(name: string): boolean {
    return (this.#timeouts.get(name) ?? 0) >= MAX_TIMEOUTS;
  }

  #match(name: string, page: Page): Outcome {
    if (this.#isGivenUp(name))
      return { failure: `was not run, since it ran out of time on ${MAX_TIMEOUTS} other pages` };
    try {
      const value = (this.#matchers.get(name) as Matcher)(page)?.trim();
      return value === undefined ? null : kept(value);
    } catch (error) {
      return { failure: `failed (${(error as Error).message})` };
    }
  }

  #timedOut(name: string): Outcome {
    this.#timeouts.set(name, (this.#timeouts.get(name) ?? 0) + 1);
    return { failure: `was ended after ${this.#limitMs / 1000} s` };
  }
}

/** A copy, since a slice of a string keeps the whole page in memory. */
function kept(value: string): string {
  const cut = value.length > MAX_VALUE_LENGTH ? `${value.slice(0, MAX_VALUE_LENGTH - 1)}…` : value;
  return Buffer.from(cut).toString();
}
