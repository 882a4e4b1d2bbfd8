// SQL over every stored crawl: a Glue database, a workgroup, its saved queries, and who may use them.
import { CfnOutput, Names, Stack, Token } from 'aws-cdk-lib';
import { CfnNamedQuery, CfnWorkGroup } from 'aws-cdk-lib/aws-athena';
import { CfnDatabase, CfnTable } from 'aws-cdk-lib/aws-glue';
import { ManagedPolicy } from 'aws-cdk-lib/aws-iam';
import { Construct } from 'constructs';
import type { AthenaConfig } from '../../shared/model/stack-config.ts';
import { OUTPUTS } from '../../shared/pipeline/deployment.ts';
import { QUERY_RESULTS_FOLDER } from '../../shared/store/athena/layout.ts';
import { SAVED_QUERIES } from '../../shared/store/athena/saved-queries.ts';
import { analystPermissions } from './athena-permissions.ts';
import { glueTables } from './glue-tables.ts';
import type { Storage } from './storage.ts';

export interface Athena {
  /** The name of both the Glue database and the workgroup. */
  readonly name: string;
  /** Attach it to whoever runs queries. */
  readonly analystPolicy: ManagedPolicy;
}

export function addAthena(parent: Construct, storage: Storage, config: AthenaConfig): Athena {
  const scope = new Construct(parent, 'Athena');
  const { bucket, key } = storage;
  const catalogId = Stack.of(scope).account;
  const name = config.name ?? defaultName(scope);

  const database = new CfnDatabase(scope, 'Database', {
    catalogId,
    databaseInput: { name, description: "botsight's crawls" },
  });
  for (const tableInput of glueTables(bucket.bucketName, name)) {
    new CfnTable(scope, `Table-${tableInput.name}`, { catalogId, databaseName: database.ref, tableInput });
  }

  const workGroup = new CfnWorkGroup(scope, 'WorkGroup', {
    name,
    // Otherwise a workgroup in which anyone has saved a query cannot be deleted, and nor can the stack.
    recursiveDeleteOption: true,
    workGroupConfiguration: {
      bytesScannedCutoffPerQuery: Math.round(config.scanLimitGb * 2 ** 30),
      enforceWorkGroupConfiguration: true,
      engineVersion: { selectedEngineVersion: 'Athena engine version 3' },
      resultConfiguration: {
        outputLocation: `s3://${bucket.bucketName}/${QUERY_RESULTS_FOLDER}`,
        encryptionConfiguration: { encryptionOption: key ? 'SSE_KMS' : 'SSE_S3', kmsKey: key?.keyArn },
      },
    },
  });
  for (const { id, question, sql } of SAVED_QUERIES) {
    const query = { name: id, description: question, queryString: sql };
    new CfnNamedQuery(scope, `Query-${id}`, { ...query, database: database.ref, workGroup: workGroup.ref });
  }

  const analystPolicy = new ManagedPolicy(scope, 'Analyst', { statements: analystPermissions(storage, name) });
  const outputs = { [OUTPUTS.athena]: name, [OUTPUTS.analystPolicy]: analystPolicy.managedPolicyArn };
  for (const [key, value] of Object.entries(outputs)) new CfnOutput(scope, key, { key, value });
  return { name, analystPolicy };
}

/** Names are the account's, so a stack called Analytics must not take the database `analytics`. */
function defaultName(scope: Construct): string {
  const { stackName } = Stack.of(scope);
  // A nested stack gets its name only when it is deployed.
  const own = Token.isUnresolved(stackName) ? Names.uniqueResourceName(scope, { maxLength: 100 }) : stackName;
  const name = own.toLowerCase().replaceAll('-', '_');
  return (name.startsWith('botsight') ? name : `botsight_${name}`).slice(0, 128);
}
