-- CreateEnum
CREATE TYPE "PartRole" AS ENUM ('INPUT', 'OUTPUT', 'SHARED');

-- AlterEnum
-- This migration adds more than one value to an enum.
-- With PostgreSQL versions 11 and earlier, this is not possible
-- in a single migration. This can be worked around by creating
-- multiple migrations, each migration adding only one value to
-- the enum.


ALTER TYPE "TaskKind" ADD VALUE 'PART';
ALTER TYPE "TaskKind" ADD VALUE 'COMBINATION';

-- AlterTable
ALTER TABLE "Task" ADD COLUMN     "asked" BOOLEAN NOT NULL DEFAULT false,
ADD COLUMN     "crashes" INTEGER NOT NULL DEFAULT 0,
ADD COLUMN     "expectedBytes" DOUBLE PRECISION NOT NULL DEFAULT 0,
ADD COLUMN     "expectedSeconds" DOUBLE PRECISION NOT NULL DEFAULT 0,
ADD COLUMN     "parentId" INTEGER,
ADD COLUMN     "share" DOUBLE PRECISION;

-- CreateTable
CREATE TABLE "PartChunk" (
    "taskId" INTEGER NOT NULL,
    "role" "PartRole" NOT NULL,
    "position" INTEGER NOT NULL,
    "bytes" BYTEA NOT NULL,

    CONSTRAINT "PartChunk_pkey" PRIMARY KEY ("taskId","role","position")
);

-- CreateIndex
CREATE INDEX "Task_parentId_idx" ON "Task"("parentId");

-- AddForeignKey
ALTER TABLE "Task" ADD CONSTRAINT "Task_parentId_fkey" FOREIGN KEY ("parentId") REFERENCES "Task"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "PartChunk" ADD CONSTRAINT "PartChunk_taskId_fkey" FOREIGN KEY ("taskId") REFERENCES "Task"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- Serialized arrays compress little and slowly.
ALTER TABLE "PartChunk" ALTER COLUMN "bytes" SET STORAGE EXTERNAL;
