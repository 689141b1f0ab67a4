-- AlterEnum
ALTER TYPE "ImportKind" ADD VALUE 'PREVIEW';

-- AlterTable
ALTER TABLE "Import" ADD COLUMN     "preview" JSONB,
ADD COLUMN     "problem" JSONB;
