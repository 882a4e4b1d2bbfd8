// The declarations of the tables, as Glue takes them.
import type { CfnTable } from 'aws-cdk-lib/aws-glue';
import { TREND_TABLES } from '../../shared/store/athena/history.ts';
import {
  needsView,
  PARTITION_KEY,
  PARTITIONED_TABLES,
  storedName,
  tableFolder,
  trendFolder,
} from '../../shared/store/athena/layout.ts';
import { COLUMN_TYPES, storedColumnsOf, type Table } from '../../shared/store/tables/columns.ts';
import { URLS } from '../../shared/store/tables/declarations.ts';
import { viewOf } from '../../shared/store/tables/views.ts';

type GlueTable = CfnTable.TableInputProperty & { readonly name: string };

const PARTITION = { name: PARTITION_KEY, type: 'string', comment: "The crawl's id" };

export function glueTables(bucket: string, database: string): GlueTable[] {
  return [
    ...PARTITIONED_TABLES.map((table) => ({
      ...overFiles(table, `s3://${bucket}/${tableFolder(table)}`),
      partitionKeys: [PARTITION],
    })),
    ...PARTITIONED_TABLES.filter(needsView).map((table) => view(table, database)),
    ...TREND_TABLES.map((table) => overFiles(table, `s3://${bucket}/${trendFolder(table)}`)),
  ];
}

/** Glue's names are in lower case. Athena finds a file's columns by name, in any case. */
function glueColumn(table: Table, name: string, type: keyof typeof COLUMN_TYPES): CfnTable.ColumnProperty {
  const comment = table.columns[name]?.meaning ?? 'An id in `urls`, of the same crawl';
  return { name: name.toLowerCase(), type: COLUMN_TYPES[type].glue, comment };
}

function overFiles(table: Table, location: string): GlueTable {
  return {
    name: storedName(table),
    description: `A row for each ${table.rowForEach}`,
    tableType: 'EXTERNAL_TABLE',
    parameters: { EXTERNAL: 'TRUE', classification: 'parquet' },
    storageDescriptor: {
      location,
      numberOfBuckets: 0,
      columns: storedColumnsOf(table).map(({ name, type }) => glueColumn(table, name, type)),
      inputFormat: 'org.apache.hadoop.hive.ql.io.parquet.MapredParquetInputFormat',
      outputFormat: 'org.apache.hadoop.hive.ql.io.parquet.MapredParquetOutputFormat',
      serdeInfo: { serializationLibrary: 'org.apache.hadoop.hive.ql.io.parquet.serde.ParquetHiveSerDe' },
    },
  };
}

/** CloudFormation has no resource for an Athena view, so this is the Glue table that `create view` would leave. */
function view(table: Table, database: string): GlueTable {
  const declared = Object.entries(table.columns);
  const definition = {
    originalSql: viewOf(table, storedName(table), URLS.name, [PARTITION_KEY]),
    catalog: 'awsdatacatalog',
    schema: database,
    owner: 'botsight',
    runAsInvoker: false,
    columns: [
      ...declared.map(([name, { type }]) => ({ name: name.toLowerCase(), type: COLUMN_TYPES[type].sql.toLowerCase() })),
      { name: PARTITION_KEY, type: 'varchar' },
    ],
  };
  const columns = declared.map(([name, { type }]) => glueColumn(table, name, type));
  return {
    name: table.name,
    tableType: 'VIRTUAL_VIEW',
    // Trino knows a view by this comment, and a description would take its place.
    parameters: { presto_view: 'true', comment: 'Presto View' },
    viewOriginalText: `/* Presto View: ${Buffer.from(JSON.stringify(definition)).toString('base64')} */`,
    viewExpandedText: '/* Presto View */',
    partitionKeys: [],
    storageDescriptor: { columns: [...columns, PARTITION], numberOfBuckets: 0, serdeInfo: {} },
  };
}
