/** In the order in which a page first meets them. */
export const CHECKED_STEPS = ['discover', 'fetch', 'render', 'verify', 'digest'] as const;

export type CheckedStep = (typeof CHECKED_STEPS)[number];

/** What `check-stack --json` prints. */
export interface StackCheck {
  readonly passed: boolean;
  /** The id of the crawl that it ran. */
  readonly crawl: string;
  readonly steps: readonly {
    readonly step: CheckedStep;
    readonly outcome: 'passed' | 'failed' | 'not-checked';
    readonly reason?: string;
  }[];
}
