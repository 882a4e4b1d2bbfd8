import { Stack } from 'aws-cdk-lib';
import type { PolicyStatement } from 'aws-cdk-lib/aws-iam';
import { ATHENA_FOLDER, HISTORY_FOLDER, QUERY_RESULTS_FOLDER } from '../../shared/store/athena/layout.ts';
import { allow, useKey, WRITE } from './permissions.ts';
import type { Storage } from './storage.ts';

const named = (service: string, ...actions: string[]): string[] => actions.map((action) => `${service}:${action}`);

/** Glue checks a call against the table, its database and the catalog. */
function glueResources(stack: Stack, database: string): string[] {
  const resources = ['catalog', `database/${database}`, `table/${database}/*`];
  return resources.map((resource) => stack.formatArn({ service: 'glue', resource }));
}

/** What verify needs to add a crawl to the history, and to the Glue `database` if there is one. */
export function trendPermissions({ bucket }: Storage, database: string | undefined): PolicyStatement[] {
  const history = allow(WRITE, [bucket.arnForObjects(`${HISTORY_FOLDER}*`)]);
  if (!database) return [history];
  const partitions = named('glue', 'GetTable', 'GetPartitions', 'BatchCreatePartition', 'BatchDeletePartition');
  return [
    history,
    allow(['s3:PutObject', 's3:DeleteObject'], [bucket.arnForObjects(`${ATHENA_FOLDER}tables/*`)]),
    allow(partitions, glueResources(Stack.of(bucket), database)),
  ];
}

/** Runs queries in the workgroup `name`, over the database of that name. It reads no stored page and starts no crawl. */
export function analystPermissions(storage: Storage, name: string): PolicyStatement[] {
  const { bucket } = storage;
  const stack = Stack.of(bucket);
  const inAthena = (resource: string): string[] => [stack.formatArn({ service: 'athena', resource })];
  const objects = (...folders: string[]): string[] => folders.map((folder) => bucket.arnForObjects(`${folder}*`));
  const run = ['GetWorkGroup', 'StartQueryExecution', 'StopQueryExecution', 'GetQueryRuntimeStatistics'];
  const results = ['GetQueryExecution', 'GetQueryResults', 'GetQueryResultsStream'];
  const history = ['ListQueryExecutions', 'BatchGetQueryExecution'];
  const saved = ['ListNamedQueries', 'GetNamedQuery', 'BatchGetNamedQuery'];
  const browse = ['GetDataCatalog', 'ListDatabases', 'GetDatabase', 'ListTableMetadata', 'GetTableMetadata'];
  const catalog = ['GetDatabase', 'GetDatabases', 'GetTable', 'GetTables'];
  const partitions = ['GetPartition', 'GetPartitions', 'BatchGetPartition'];
  return [
    allow(named('athena', ...run, ...results, ...history, ...saved), inAthena(`workgroup/${name}`)),
    allow(named('athena', ...browse), inAthena('datacatalog/AwsDataCatalog')),
    // The console's menus. They take no narrower resource.
    allow(named('athena', 'ListWorkGroups', 'ListDataCatalogs'), ['*']),
    allow(named('glue', ...catalog, ...partitions), glueResources(stack, name)),
    allow(['s3:ListBucket', 's3:GetBucketLocation'], [bucket.bucketArn]),
    allow(['s3:GetObject'], objects(ATHENA_FOLDER, HISTORY_FOLDER)),
    allow([...WRITE, 's3:ListMultipartUploadParts'], objects(QUERY_RESULTS_FOLDER)),
    ...useKey(storage),
  ];
}
