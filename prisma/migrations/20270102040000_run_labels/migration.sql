ALTER TABLE "Run"
  ADD COLUMN "givenTitle" TEXT,
  ADD COLUMN "note" TEXT,
  ADD COLUMN "starred" BOOLEAN NOT NULL DEFAULT false,
  ADD COLUMN "startedBy" TEXT;

CREATE INDEX "TermChange_successorId_idx" ON "TermChange"("successorId");
