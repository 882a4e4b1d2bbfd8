import { limitOldGeneration, limitYoungGeneration } from '../../shared/aws/heap.ts';
import { siteAccess } from '../../shared/aws/site-access.ts';
import { sqsHandler } from '../../shared/aws/sqs-handler.ts';
import { createNetwork } from '../../shared/net/network.ts';
import { fetchBatch } from './stage.ts';

limitYoungGeneration();
limitOldGeneration();

const network = createNetwork(siteAccess());

export const handler = sqsHandler('fetch', (message, ports) => fetchBatch(message, { ...ports, network }));
