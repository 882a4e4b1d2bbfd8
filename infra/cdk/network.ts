// Where fetch and render run.
import { Annotations, CfnOutput } from 'aws-cdk-lib';
import {
  CfnEIP,
  GatewayVpcEndpointAwsService,
  type IVpc,
  NatProvider,
  SecurityGroup,
  Subnet,
  type SubnetSelection,
  Vpc,
} from 'aws-cdk-lib/aws-ec2';
import type { FunctionOptions } from 'aws-cdk-lib/aws-lambda';
import type { Construct } from 'constructs';
import { UsageError } from '../../shared/model/errors.ts';
import type { StackConfig } from '../../shared/model/stack-config.ts';

export type Network = Pick<FunctionOptions, 'vpc' | 'vpcSubnets' | 'securityGroups'>;

/** Only a VPC whose subnets are not named has to be looked up, which needs an account. */
export const needsLookup = ({ vpc, subnets }: StackConfig): boolean =>
  vpc !== undefined && vpc !== 'new' && subnets.length === 0;

/** Takes each setting from `given`, and else from the config. Outside a VPC there is none. */
export function addNetwork(scope: Construct, config: StackConfig, given: Network): Network | undefined {
  const vpcSubnets = given.vpcSubnets ?? namedSubnets(scope, config.subnets);
  const securityGroups =
    given.securityGroups ??
    config.securityGroups.map((id) => SecurityGroup.fromSecurityGroupId(scope, id, id, { mutable: false }));
  const hasOwnVpc = given.vpc ?? config.vpc?.startsWith('vpc-');
  if (!hasOwnVpc && (vpcSubnets || securityGroups.length > 0)) {
    throw new UsageError(`${vpcSubnets ? 'subnets' : 'securityGroups'}: give the id of their VPC too, as vpc`);
  }
  const vpc = given.vpc ?? configuredVpc(scope, config);
  return vpc && { vpc, vpcSubnets, securityGroups: securityGroups.length > 0 ? securityGroups : undefined };
}

function namedSubnets(scope: Construct, ids: readonly string[]): SubnetSelection | undefined {
  const subnets = ids.map((id) => Subnet.fromSubnetId(scope, id, id));
  for (const subnet of subnets) {
    Annotations.of(subnet).acknowledgeWarning('@aws-cdk/aws-ec2:noSubnetRouteTableId', 'No route is added.');
  }
  return subnets.length > 0 ? { subnets } : undefined;
}

function configuredVpc(scope: Construct, config: StackConfig): IVpc | undefined {
  const vpcId = config.vpc;
  if (vpcId === undefined) return undefined;
  if (vpcId === 'new') return vpcWithFixedAddress(scope);
  // CDK demands a zone, but the subnets decide where the functions run.
  return needsLookup(config)
    ? Vpc.fromLookup(scope, 'Vpc', { vpcId })
    : Vpc.fromVpcAttributes(scope, 'Vpc', { vpcId, availabilityZones: ['unused'] });
}

function vpcWithFixedAddress(scope: Construct): IVpc {
  const address = new CfnEIP(scope, 'Egress', { domain: 'vpc' });
  new CfnOutput(scope, 'EgressAddress', {
    key: 'BotsightEgressAddress',
    description: 'Sites see every request come from this address',
    value: address.attrPublicIp,
  });
  return new Vpc(scope, 'Vpc', {
    maxAzs: 2,
    natGateways: 1,
    natGatewayProvider: NatProvider.gateway({ eipAllocationIds: [address.attrAllocationId] }),
    // Free, and keeps stored pages off the NAT gateway, which charges by the gigabyte.
    gatewayEndpoints: { S3: { service: GatewayVpcEndpointAwsService.S3 } },
    // It would add a custom resource. Nothing here uses the default group.
    restrictDefaultSecurityGroup: false,
  });
}
