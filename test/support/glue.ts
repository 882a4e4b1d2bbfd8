// Stands in for the four calls that verify makes to Glue. `npm run test:deploy` makes them on moto.
import { once } from 'node:events';
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';

/** Points this process at it. `partitions` has each table's locations by crawl. Crawls in `refused` are not created. */
export async function startGlue() {
  const partitions = new Map();
  const refused = new Set();
  const of = (table) => partitions.get(table) ?? partitions.set(table, new Map()).get(table);
  const calls = {
    GetTable: () => ({ Table: { StorageDescriptor: {} } }),
    GetPartitions: ({ TableName }) => ({ Partitions: [...of(TableName).keys()].map((crawl) => ({ Values: [crawl] })) }),
    BatchCreatePartition({ TableName, PartitionInputList }) {
      const Errors = [];
      for (const { Values, StorageDescriptor } of PartitionInputList) {
        const ErrorDetail = { ErrorCode: 'ResourceNumberLimitExceededException', ErrorMessage: 'Too many' };
        if (refused.has(Values[0])) Errors.push({ PartitionValues: Values, ErrorDetail });
        else of(TableName).set(Values[0], StorageDescriptor.Location);
      }
      return { Errors };
    },
    BatchDeletePartition({ TableName, PartitionsToDelete }) {
      for (const { Values } of PartitionsToDelete) of(TableName).delete(Values[0]);
      return {};
    },
  };
  const server = createServer(async (request, response) => {
    const call = calls[request.headers['x-amz-target'].split('.')[1]];
    response.end(JSON.stringify(call(await json(request))));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  process.env.AWS_ENDPOINT_URL_GLUE = `http://127.0.0.1:${server.address().port}`;
  return { partitions, refused, close: () => server.close() };
}
