"""The built-in form families, one package each, written against the plugin API alone."""

# By id. A family's package is imported only when a corpus asks for it.
PACKAGES = {
    "w-2": "w2",
    "w-2c": "w2c",
    "w-2g": "w2g",
    "1099-int": "f1099_int",
    "1099-div": "f1099_div",
    "1099-b": "f1099_b",
    "1099-consolidated": "f1099_consolidated",
    "1099-nec": "f1099_nec",
    "1099-misc": "f1099_misc",
    "1098": "f1098",
    "1098-e": "f1098_e",
    "1098-t": "f1098_t",
    "1099-r": "f1099_r",
    "1099-g": "f1099_g",
    "1099-k": "f1099_k",
    "1099-sa": "f1099_sa",
    "5498": "f5498",
    "ssa-1099": "ssa_1099",
    "k-1": "k1",
    "1095-a": "f1095_a",
    "1099-da": "f1099_da",
    "pay-stub": "pay_stub",
    "bank-statement": "bank_statement",
    "1040": "f1040",
}
