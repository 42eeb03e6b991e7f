"""Jobs and their paychecks."""

from generator.household.employment.jobs import Job as Job
from generator.household.employment.jobs import may_offer as may_offer
from generator.household.employment.pay import Pay as Pay
from generator.household.employment.pay import Paycheck as Paycheck
from generator.household.employment.pay import Taxes as Taxes
from generator.household.employment.time_off import TimeOff as TimeOff
