"""How a return follows from the statements. docs/reference/return-rules.md has the conventions."""

from generator.forms.f1040.rules.law import YEARS as YEARS
from generator.forms.f1040.rules.preparing import prepare as prepare
from generator.forms.f1040.rules.preparing import reasons_against as reasons_against
from generator.forms.f1040.rules.preparing import why_no_return as why_no_return
from generator.forms.f1040.rules.reasons import Reason as Reason
from generator.forms.f1040.rules.tax_return import Dependant as Dependant
from generator.forms.f1040.rules.tax_return import DirectDeposit as DirectDeposit
from generator.forms.f1040.rules.tax_return import Item as Item
from generator.forms.f1040.rules.tax_return import Lot as Lot
from generator.forms.f1040.rules.tax_return import Part as Part
from generator.forms.f1040.rules.tax_return import PartName as PartName
from generator.forms.f1040.rules.tax_return import Partnership as Partnership
from generator.forms.f1040.rules.tax_return import Property as Property
from generator.forms.f1040.rules.tax_return import Proprietorship as Proprietorship
from generator.forms.f1040.rules.tax_return import QualifiedBusiness as QualifiedBusiness
from generator.forms.f1040.rules.tax_return import Sums as Sums
from generator.forms.f1040.rules.tax_return import TaxReturn as TaxReturn
