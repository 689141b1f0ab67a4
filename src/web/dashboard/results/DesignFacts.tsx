import type { ReactNode } from 'react';
import type { GroupTest, StudyDesignFragment } from '../generated/operations.js';
import { Notes, Notice } from '../parts/Notice.js';
import { Facts } from '../parts/Stats.js';
import { counted } from '../wording.js';

export const TEST_NAMES: Record<GroupTest, string> = {
  KRUSKAL_WALLIS: 'Kruskal–Wallis',
  MODERATED: 'Moderated linear model',
};

/** Warns of attributes that go with the groups and were not adjusted for. */
export function Confounders({ design: { associations, covariates } }: { design: StudyDesignFragment }): ReactNode {
  const open = associations.filter(({ attribute }) => !covariates.some(({ name }) => name === attribute));
  const names = (confounded: boolean): string =>
    open
      .filter((association) => association.confounded === confounded)
      .map(({ attribute }) => `“${attribute}”`)
      .join(', ');
  const notes = [
    names(false) && `The groups also differ in ${names(false)}, which may explain some of their differences.`,
    names(true) && `The effect of ${names(true)} cannot be told from that of the groups.`,
  ];
  return <Notes tone="warning" notes={notes.filter(Boolean)} />;
}

/** Points out attributes that look like pairs, each with what `offer` makes of it. */
export function Pairings({
  design,
  offer,
}: {
  design: StudyDesignFragment;
  offer: (attribute: string) => ReactNode;
}): ReactNode {
  return design.pairings.map((attribute) => (
    <Notice key={attribute} tone="warning" action={offer(attribute)}>
      Each “{attribute}” occurs once in a group. If it marks samples of the same origin, they are pairs and should be
      treated so: a test then finds more.
    </Notice>
  ));
}

/** How a comparison of groups was understood. */
export function DesignFacts({
  design,
  more,
}: {
  design: StudyDesignFragment;
  more?: Record<string, ReactNode>;
}): ReactNode {
  const {
    groups,
    subject,
    subjectUse,
    countsSummed,
    covariates,
    test,
    testReason,
    question,
    effect,
    formula,
    trend,
    crossing,
  } = design;
  const sampleCount = groups.reduce((sum, group) => sum + group.sampleCount, 0);
  const subjectUses = {
    NONE: null,
    AVERAGED: `A test ${countsSummed ? 'adds up the counts' : 'averages the samples'} of each “${subject}”.`,
    COVARIATE:
      trend || crossing
        ? `Each “${subject}” has its own baseline${countsSummed ? ', and its counts are added up in each group' : ''}.`
        : `A test compares the groups within each “${subject}”${countsSummed ? ', adding up its counts in each group' : ''}.`,
  };
  return (
    <Facts
      facts={{
        Question: test && `Whether ${question}.`,
        'Fold change': test && effect,
        Samples:
          trend && `${counted(sampleCount, 'sample')} at ${counted(groups.length, 'value')} of “${design.attribute}”`,
        Groups: trend
          ? null
          : groups.map(({ name, sampleCount, subjectCount }) => (
              <div key={name}>
                <strong>{name}</strong> {counted(sampleCount, 'sample')}
                {subjectCount < sampleCount && ` of ${counted(subjectCount, 'subject')}`}
              </div>
            )),
        Subjects: subjectUses[subjectUse],
        'Adjusted for': covariates.map(({ name }) => name).join(', '),
        Test: test && `${TEST_NAMES[test]}. ${testReason}`,
        'In R': test && formula && <code>{formula}</code>,
        ...more,
      }}
    />
  );
}
