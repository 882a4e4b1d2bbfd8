/** Where a schedule's list lies beside discover's handler, in the format in which a crawl stores it. */
export const listFileOf = (scheduleIndex: number): string => `list-${scheduleIndex}.jsonl.gz`;
