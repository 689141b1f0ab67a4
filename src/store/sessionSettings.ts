/**
 * What the program takes for granted, whatever the server, the database or the role is set to. Prisma reads and writes
 * times without their zone, and pg reads only these forms of dates, bytes and doubles.
 */
export const SESSION_SETTINGS = `
  SET TIME ZONE 'UTC'; SET DateStyle = ISO; SET bytea_output = hex; SET extra_float_digits = 3;
  SET client_encoding = UTF8; SET standard_conforming_strings = on; SET default_transaction_isolation = 'read committed'`;
