// The SDK itself finds the region, the credentials and AWS_ENDPOINT_URL.
import { DynamoDBClient } from '@aws-sdk/client-dynamodb';
import { S3Client } from '@aws-sdk/client-s3';
import { SQSClient } from '@aws-sdk/client-sqs';
import { count } from './meter.ts';

export const CLIENT_CONFIG = {
  maxAttempts: 6,
  // By default a request can hang for ever, and a timeout only logs a warning. `requestTimeout` ends at the headers.
  requestHandler: {
    connectionTimeout: 5000,
    requestTimeout: 30_000,
    socketTimeout: 15_000,
    throwOnRequestTimeout: true,
  },
};

export function s3Client(): S3Client {
  const emulated = Boolean(process.env.AWS_ENDPOINT_URL_S3 || process.env.AWS_ENDPOINT_URL);
  // Access logs may be in another region's bucket.
  const client = new S3Client({ ...CLIENT_CONFIG, forcePathStyle: emulated, followRegionRedirects: true });
  // Counted here, where the parts of an upload and each retry are seen too. Deleting is free.
  client.middlewareStack.add(
    (next, { commandName = '' }) =>
      (request) => {
        if (!/^(Delete|Abort)/.test(commandName)) count(/^(Get|Head)/.test(commandName) ? 's3Reads' : 's3Writes');
        return next(request);
      },
    { step: 'deserialize' },
  );
  return client;
}

export function dynamoClient(): DynamoDBClient {
  return new DynamoDBClient(CLIENT_CONFIG);
}

export function sqsClient(): SQSClient {
  // Emulators hand out queue URLs on amazonaws.com.
  return new SQSClient({ ...CLIENT_CONFIG, useQueueUrlAsEndpoint: false });
}
