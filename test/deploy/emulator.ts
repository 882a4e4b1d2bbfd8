// The account that the stack is deployed to: the LocalStack that AWS_ENDPOINT_URL names, or else a fresh moto.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { CreateDatabaseCommand, CreateTableCommand, GetPartitionsCommand, GlueClient } from '@aws-sdk/client-glue';
import { condaEnvironment } from '../bench/tools.ts';

const MOTO = ['moto=5.1.22', 'docker-py', 'graphql-core', 'jsonpath-ng', 'antlr4-python3-runtime'];

export const python = () => join(condaEnvironment('moto', ['python=3.12', 'cfn-lint', ...MOTO]), 'bin', 'python');

/** Points this process, and those that it starts, at the emulator. */
export async function startEmulator() {
  const named = process.env.USER_ENDPOINT_URL;
  if (named && (await isLocalStack(named))) {
    Object.assign(process.env, { AWS_ENDPOINT_URL: named, AWS_ENDPOINT_URL_S3: named });
    // LocalStack enforces IAM only if it was started with ENFORCE_IAM.
    return { name: 'LocalStack', enforceIam: async () => false, stop() {} };
  }
  const moto = spawn(python(), [join(import.meta.dirname, 'start-moto.py')], {
    stdio: ['pipe', 'pipe', 'inherit'],
    env: { ...process.env, MOTO_IAM_LOAD_MANAGED_POLICIES: 'true' },
  });
  const port = Number(String(await once(moto.stdout, 'data')));
  const url = `http://127.0.0.1:${port}`;
  Object.assign(process.env, {
    AWS_ENDPOINT_URL: url,
    AWS_ENDPOINT_URL_S3_FOR_CLOUDFORMATION: `http://localhost:${port}`,
    // moto gives a wrong checksum for an object that was uploaded in parts.
    AWS_RESPONSE_CHECKSUM_VALIDATION: 'WHEN_REQUIRED',
  });
  const reset = { method: 'POST', body: '0', headers: { 'content-type': 'text/plain' } };
  return {
    name: 'moto',
    enforceIam: async () => (await fetch(`${url}/moto-api/reset-auth`, reset)).ok,
    stop: () => moto.stdin.end(),
  };
}

function isLocalStack(url) {
  return fetch(new URL('/_localstack/health', url)).then(
    ({ ok }) => ok,
    () => false,
  );
}

/** Calls a service for which the project has no SDK client. An emulator reads only the service from a signature. */
export async function call(service, path, request = {}) {
  const scope = `test/20270101/${process.env.AWS_REGION}/${service}/aws4_request`;
  const authorization = `AWS4-HMAC-SHA256 Credential=${scope}, SignedHeaders=host, Signature=0`;
  const response = await fetch(process.env.AWS_ENDPOINT_URL + path, { ...request, headers: { authorization } });
  if (!response.ok) throw new Error(`${service} answered ${response.status}: ${await response.text()}`);
  return response;
}

async function query(service, Version, parameters) {
  const body = new URLSearchParams({ Version, ...parameters });
  const xml = await (await call(service, '/', { method: 'POST', body })).text();
  return (element) => xml.match(`<${element}>([^<]*)<`)[1];
}

export async function assumeRole(RoleArn) {
  const field = await query('sts', '2011-06-15', { Action: 'AssumeRole', RoleArn, RoleSessionName: 'test' });
  return {
    accessKeyId: field('AccessKeyId'),
    secretAccessKey: field('SecretAccessKey'),
    sessionToken: field('SessionToken'),
  };
}

/** The credentials of a new role that has this policy and no other. */
export async function holderOf(PolicyArn) {
  const RoleName = `operator-${Date.now()}`;
  const Statement = [{ Effect: 'Allow', Action: 'sts:AssumeRole', Principal: { AWS: '*' } }];
  const AssumeRolePolicyDocument = JSON.stringify({ Version: '2012-10-17', Statement });
  const role = await query('iam', '2010-05-08', { Action: 'CreateRole', RoleName, AssumeRolePolicyDocument });
  await query('iam', '2010-05-08', { Action: 'AttachRolePolicy', RoleName, PolicyArn });
  return assumeRole(role('Arn'));
}

/** moto's CloudFormation skips Glue. `tables` are as CDK takes them, which is with the API's names in camel case. */
export async function createGlueTables(DatabaseName, tables) {
  const capitalized = (value) => {
    if (Array.isArray(value)) return value.map(capitalized);
    if (typeof value !== 'object') return value;
    const entry = ([name, inner]) => [
      name[0].toUpperCase() + name.slice(1),
      name === 'parameters' ? inner : capitalized(inner),
    ];
    return Object.fromEntries(Object.entries(value).map(entry));
  };
  const glue = new GlueClient();
  await glue.send(new CreateDatabaseCommand({ DatabaseInput: { Name: DatabaseName } }));
  for (const table of tables) await glue.send(new CreateTableCommand({ DatabaseName, TableInput: capitalized(table) }));
}

export async function partitionsOf(DatabaseName, TableName) {
  const { Partitions } = await new GlueClient().send(new GetPartitionsCommand({ DatabaseName, TableName }));
  return Partitions.flatMap(({ Values }) => Values);
}
