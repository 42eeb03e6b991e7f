"""Checking accounts: what comes in, what goes out, and the balance, a month at a time."""

from generator.household.checking.account import BankMonth as BankMonth
from generator.household.checking.account import Checking as Checking
from generator.household.checking.everyday import UNNAMED_DEPOSITS as UNNAMED_DEPOSITS
from generator.household.checking.transactions import Transaction as Transaction
