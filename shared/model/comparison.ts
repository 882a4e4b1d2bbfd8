// How a crawl differs from an earlier one, or would under another robots.txt.
import type { Counts } from './counts.ts';

/** diff.json. */
export interface Diff {
  /** Pages, in the earlier crawl and in the later. Missing from a comparison that was stored in format 1. */
  readonly indexable?: { readonly from: number; readonly to: number; readonly fromIncomplete?: true };
  readonly added: readonly string[];
  readonly removed: readonly string[];
  readonly changed: readonly {
    readonly url: string;
    readonly field: string;
    readonly from: unknown;
    readonly to: unknown;
  }[];
  readonly newFindings: readonly { readonly id: string; readonly url: string }[];
  readonly fixedFindings: readonly { readonly id: string; readonly url: string }[];
  /** Earlier findings that the later crawl did not look for. Missing from a comparison that was stored in format 1. */
  readonly notRechecked?: readonly { readonly id: string; readonly url: string }[];
}

/** Against the previous crawl: counts, and new and fixed findings by id. */
export interface Changes extends Pick<Diff, 'indexable'> {
  readonly added: number;
  readonly removed: number;
  readonly changed: number;
  readonly newFindings: Counts;
  readonly fixedFindings: Counts;
  /** By severity. */
  readonly notRechecked?: Counts;
}

/** What a proposed robots.txt would change. */
export interface WhatIf {
  readonly newlyBlocked: readonly string[];
  readonly newlyAllowed: readonly string[];
  /** Pages that stay allowed, but lose every way in. */
  readonly unreachable: readonly string[];
  /** Pages that stay allowed, but need a resource that does not. */
  readonly brokenRenders: readonly string[];
  /** With access logs: Google's requests for newly blocked URLs, in all and by path. */
  readonly hitsSaved?: number;
  readonly savedUrls?: readonly { readonly url: string; readonly hits: number }[];
}
