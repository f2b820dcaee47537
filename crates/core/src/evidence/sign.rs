//! Every sign that an input can show, with its basis and its words. A sign says what is there, and names no cause.

/// What a sign rests on. A firmer one compares as greater.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum SignBasis {
    /// What the attribute is called.
    Name,
    /// What the values, or the plan, look like.
    Shape,
    /// The error's own sentence, the user, a schema or a settled report says so.
    Stated,
    /// The source or the plan leads there, and nothing else could feed the attribute.
    Traced,
    /// The input leaves no other reading.
    Proved,
}

macro_rules! signs {
    ($($name:ident: $basis:ident, $words:literal;)*) => {
        #[derive(Debug, Clone, Copy, PartialEq, Eq)]
        pub(crate) enum Sign { $($name,)* }

        impl Sign {
            #[cfg(test)]
            pub(crate) const ALL: &[Self] = &[$(Self::$name,)*];

            /// The name that it is measured under.
            pub(crate) fn name(self) -> &'static str {
                match self { $(Self::$name => stringify!($name),)* }
            }

            pub(crate) fn basis(self) -> SignBasis {
                match self { $(Self::$name => SignBasis::$basis,)* }
            }

            /// Each `{}` stands for a fact of the observation.
            pub(crate) fn words(self) -> &'static str {
                match self { $(Self::$name => $words,)* }
            }
        }
    };
}

signs! {
    // How the two values relate.
    SameJson: Proved, "Both values parse as JSON, and the two documents are equal.";
    EquivalentJson: Shape, "The documents differ only in list order, empty fields, or one item against a list of one.";
    JsonStartsAlike: Shape, "Both values start as the same JSON in another layout, but are cut off or edited.";
    NotOneDocument: Proved, "The two values are not one JSON document.";
    Respelt: Shape, "The values differ only in {}.";
    RespeltInPlan: Shape, "The planned value differs from the configured one only in {}.";
    SameFloat: Proved, "Both numbers are the same 64-bit float, so one was rounded on its way.";
    LookTheSame: Shape, "The values look the same here, so they may differ in spaces that line wrapping deleted.";
    QualifiedName: Shape, "One value is the other with a prefix or suffix, like a short name and its full form.";
    SameItems: Shape, "Both strings list the same items.";
    Permuted: Proved, "The errors of this list hold the same values before and after, at other positions.";
    MovedElement: Shape, "One of the two values turns up at another position of the list.";
    ListIndex: Shape, "The path ends in a list index. The errors for the other positions would tell more.";
    OnlyNullAndEmpty: Proved, "One value is null and the other empty, and nothing else came back otherwise.";
    NullAndEmpty: Shape, "One value is null, and the other is empty, 0 or false.";
    NullCameBackZero: Shape, "Null came back as 0 or false.";
    NullAndEmptyBesideOthers: Shape, "One value is null and the other empty, but other attributes really differ.";
    NullAndEmptyInPlan: Shape, "Of the configured and the planned value, one is null and the other empty, 0 or false.";
    BothSet: Proved, "Neither value is null or empty.";
    NothingOfSubstance: Proved, "The two values mean the same.";

    // What the values of a final plan look like.
    Swapped: Shape, "One real value became another between the plan and the apply.";
    SwappedFileName: Name, "One value became another, in an attribute whose name suggests a file.";
    SwappedComputedName: Name, "One value became another, in an attribute with a name that providers compute.";
    FileHashes: Shape, "Both values are hashes, in an attribute that describes a file.";
    OtherHashes: Shape, "Both values are hashes, of a file or of other resources' attributes.";
    Times: Shape, "Both values are times.";
    MovedPath: Shape, "Both values are absolute paths, so plan and apply may have run in different places.";
    NullToId: Shape, "Null became an id, which is what a lookup returns.";
    NullToValue: Shape, "Null became a value between the plan and the apply.";
    NullToCollection: Shape, "A whole collection was missing from the plan.";
    EmptyToId: Shape, "An empty value became the id of a resource.";
    EmptyToValue: Shape, "An empty value was filled in between the plan and the apply.";
    Emptied: Shape, "A value that the plan had was gone during apply.";
    ElementAppeared: Shape, "The collection gained an element between the plan and the apply.";
    CollectionChanged: Shape, "The collection has other elements during apply than in the plan.";
    PlaceholderShape: Shape, "The planned blocks look like a placeholder: one that became several, or nearly all unknown.";
    KnownSetElement: Shape, "The planned set element is wholly known, so one of its values really changed.";
    SetElementWithBlanks: Shape, "The set element has null or unknown fields, which can have been filled in or emptied.";
    TimeoutsBlock: Name, "A `timeouts` block came or went. Terraform and the SDK carry that over from state.";
    BecameUnknown: Shape, "A known value became unknown, which only the resource's own provider can bring about.";
    PlannedAnew: Shape, "Computed attributes became unknown as they do when a resource is planned anew. Look for an error that says `changed the planned action`.";
    IdentityBecameUnknown: Shape, "The resource's identity became unknown.";
    TypeChanged: Shape, "The value's type changed, as it does when a schema that is read from a server changes.";
    MergedMap: Shape, "{} is the map in which the provider merges its defaults.";
    MergedMapAfterApply: Name, "{} is the map in which the provider merges its defaults.";
    Hidden: Shape, "The values are hidden.";
    HiddenComputedName: Name, "The values are hidden, and the name is one that providers compute.";
    HiddenJsonName: Name, "The values are hidden, and the name suggests JSON.";

    // What the error says of the action.
    UpdateToReplace: Stated, "The error says that a planned update became a replacement.";
    ReplaceNotNeeded: Stated, "The error says that a planned replacement became something less.";
    ReplaceOrderFlipped: Stated, "Only the order of the replacement changed, and no provider has a say in that.";
    NothingWasPlanned: Shape, "Nothing was to be done, so what this resource manages or reads changed after the plan.";
    ActionChanged: Shape, "The planned action changed.";

    // What came back after apply.
    CameBackOther: Shape, "The result holds another value than the one that was sent.";
    CameBackOtherComputedName: Name, "The result holds another value, under a name that providers compute.";
    MovedForward: Shape, "A time or revision moved forward, as an update makes it do.";
    CameBackUnset: Shape, "A value that the plan had is missing from the result.";
    NullCameBackSet: Shape, "The result holds a value that the plan left out.";
    NullCameBackAssigned: Shape, "The plan left it out, and it looks like something that a service assigns and nobody sets.";
    EmptyCameBackSet: Shape, "The plan had an empty value, not null, so that was configured or kept from state.";
    PartAdded: Shape, "The result holds an element or block that the plan left out.";
    PartLost: Shape, "The result lacks an element or block that the plan had.";
    SetElementCameBackOther: Shape, "An object in a set came back with some field changed.";
    Absent: Shape, "The provider returned no object, as it does when its read finds nothing.";
    NullObject: Shape, "The provider returned null in place of an object.";
    GainedQuotes: Stated, "The value gained or lost quotes, which is a slip in converting it.";
    PriorValueCameBack: Traced, "The plan shows that {} is the value from before the update.";
    ThirdValueCameBack: Proved, "The value that came back is not the one from before the update.";
    CameBackInUpdate: Shape, "This was an update, so the later value can be the one from before it.";
    ServerFillsField: Stated, "The server gives this field a value of its own when it is empty.";
    ServerDropsField: Stated, "The server takes this field and never returns it.";

    // Whose promise the error itself shows broken.
    StillUnknown: Stated, "A provider must give every attribute a value or null.";
    BreaksSchema: Stated, "What the provider returned does not fit its own schema.";
    PlanAgainstConfiguration: Shape, "A plan has to keep what the configuration says.";
    InvalidHeadline: Name, "The headline names a check of the provider's own output.";
    KnownOverUnknown: Shape, "The configured value is unknown, and the provider planned a known one over it.";
    UncertainSetSize: Shape, "The size of a set with unknown elements is itself uncertain.";
    FunctionGaveTwoResults: Stated, "Only a function that reads something outside can give two results for one call.";
    ProviderFunctionGaveTwoResults: Stated, "A provider's function must give one result for the same arguments.";
    BlamesTerraform: Proved, "The message itself calls this a bug in the CLI.";
    SameResults: Proved, "The two results are the same.";
    RoundedInPlan: Traced, "The numbers agree in their first 15 digits, as when one is rounded on its way to the provider.";
    OnlyRefinementDiffers: Traced, "The two values differ only in what is known about an unknown, which providers do not set.";
    LostItsType: Stated, "A value has lost its type, and the CLI is what decodes types.";
    DefaultsRefused: Shape, "Several empty defaults are refused, as Terraform before 1.1.5 did for providers that mix two SDKs.";
    MadeUpBlock: Shape, "Terraform before 1.3.8 made up single blocks that the configuration lacks.";

    // What the configuration says of the attribute.
    PlannedByProvider: Traced, "The configuration does not set this attribute, so the planned value is the provider's own.";
    Configured: Traced, "The configuration sets this attribute.";
    NeverUnknown: Proved, "Only constants and variables feed the attribute, and those are never unknown.";

    BothInOneList: Traced, "The source has both values in this one list.";

    // What the user and a schema say.
    SaidNotConfigured: Stated, "You do not set this attribute, so the planned value is the provider's own.";
    SaidConfigured: Stated, "You set this attribute.";
    SaidKept: Stated, "You say that a later read shows what you configured.";
    SaidNotKept: Stated, "You say that a later read does not show what you configured.";
    SaidEveryTime: Stated, "You say that it fails on every try.";
    SaidNotEveryTime: Stated, "You say that it does not fail on every try.";
    SaidUpgraded: Stated, "You say that it began with a new release of the provider.";
    SaidNotUpgraded: Stated, "You say that it did not begin with a new release.";
    ReadOnly: Stated, "The schema says that only the provider can set this attribute.";
    ReadOnlyChanged: Stated, "The attribute is read-only, so the provider planned the value that it then changed.";
    NotComputed: Stated, "The schema does not let the provider compute this attribute.";
    NotComputedWasFilled: Stated, "The schema has it as optional and not computed, yet the result holds a value.";
    InSet: Stated, "The schema has it inside a set, which keeps no order.";

    // The upstream resource.
    WarnedUpstream: Proved, "The attribute comes from {}, and a tolerated warning for that has the same two values: {}.";
    WarnedAlike: Traced, "A tolerated warning for {} has the same two values: {}.";
    WarnedByChance: Shape, "A tolerated warning for {} has the same two values, though such short ones can match by chance: {}.";
    IdChanged: Traced, "The log shows the two values as the id of {}, before and after it was written.";
    OnlyInputIsUpstream: Proved, "The attribute comes from {}, which the plan has as {} although it changes that resource.";
    UpstreamHoldsValue: Traced, "The plan has what differed as the value of {}, although it changes that resource.";
    UpstreamWritten: Traced, "The attribute comes from {}, and this run writes that resource.";
    UpstreamInSource: Traced, "The source shows that the attribute comes from {}.";
    UpstreamAmongOthers: Shape, "The attribute comes from {}, among other things, and this run writes that resource.";
    UpstreamArgumentRewritten: Traced, "{} is an argument, and was planned as it is configured.";
    UpstreamArgumentLost: Traced, "{} is configured as {}, and came back as another value altogether.";
    UpstreamLeftOut: Traced, "{} is left out of a resource that this run creates, so it can only have been planned as null.";
    NotReplanned: Proved, "The error is not about a second plan, so nothing upstream changed under it.";
    NothingUpstream: Proved, "No resource that this run writes feeds the attribute.";

    // Files, and what else lies outside.
    FileRewritten: Traced, "The attribute is computed from the file at {}, which this apply rewrites.";
    FileRebuilt: Traced, "The attribute is computed from a file, and {} runs a command in this apply.";
    ReadsOutside: Traced, "The attribute is computed by {}, which runs again during apply.";
    ReadsOutsideAmongOthers: Shape, "A function that reads something outside is among what feeds the attribute.";
    FedOnlyByResources: Proved, "Only other resources and constants feed the attribute.";
    FileWriterInLog: Shape, "The values can come from a file, and the log shows a step that can write files: {}.";
    ProviderReadsWrittenFile: Traced, "The configuration does not set the attribute, and the resource waits for {}.";
    SchemaChangedUpstream: Traced, "This resource waits for {}, which changed in this apply.";
    ProviderConfiguredLate: Traced, "The provider's configuration comes from {}, which this apply writes.";
    RenderedAnew: Stated, "The provider renders this attribute in the plan, and again during apply.";

    // What was unknown in the plan.
    NullUntilRead: Proved, "The attribute comes from {}, which the plan has as null and reads only during apply.";
    ReadLate: Traced, "The attribute comes from {}, whose read is put off until apply.";
    ReadLateInLog: Shape, "Null became a value, and the log shows a read during apply: {}.";
    NoLateRead: Proved, "No data source that is read during apply feeds the attribute.";
    UnknownInput: Traced, "The attribute comes from {}, which is unknown in the plan, yet it is planned as known.";
    AlwaysUnknownInput: Traced, "The attribute comes from a function whose result is unknown in every plan.";
    RenderedFromUnknown: Traced, "The attribute is rendered from {}, which is not wholly known in the plan.";
    LoopOverUnknown: Traced, "A loop over an unknown value makes the elements of {}, and the plan has just one for them all.";
    SetHoldsUnknown: Traced, "The set holds {}, which is known only during apply.";
    UnknownTagInPlan: Proved, "In the plan, {} is known, although a tag that goes into it is not.";
    UnknownTag: Traced, "A tag comes from something that is known only during apply.";
    DefaultsMissing: Shape, "The provider's default tags are computed, and the plan's {} has none of them.";
    UnknownArgumentInPlan: Proved, "The plan has an update, and the argument {} is known only during apply.";
    UnknownArgument: Traced, "The argument {} can be unknown in the plan.";

    // Faults of old releases of Terraform.
    RemovedKeyAppeared: Proved, "The plan, by a Terraform that has this bug, removes {}, which the error names.";
    ReadsRemovedInstance: Traced, "The plan, by a Terraform that has this bug, removes {}, which the attribute reads.";
    NoRemovedInstanceVisible: Proved, "Terraform is 0.14 or later, or the plan removes nothing that the attribute reads.";
    PlaceholderInPlan: Proved, "The plan, by a Terraform that has this bug, holds the placeholder.";
    PlansNoPlaceholder: Proved, "Terraform is 0.15.2 or later.";
    OldTerraform: Stated, "The input comes from a Terraform before {}.";
    TerraformVersionUnknown: Name, "The input does not show the Terraform version. From {} on, this is not the cause.";

    // Public reports.
    SettledReport: Stated, "A public report of the same error settled on this cause.";
    SettledReportOfSomeReleases: Shape, "A public report of the same error settled on this cause, for releases that yours may be among.";
    OpenReport: Name, "A public report of the same error points to this cause, without settling it.";
    ReportNamesUpstream: Name, "That report names the type of the upstream resource.";

    // A failure that is coming.
    CertainHazard: Stated, "This failure was reproduced for this type, and the plan meets its conditions.";
    DoubtfulHazard: Shape, "This failure is known for this type, but the input cannot show that it will happen.";
    MovingName: Name, "Only its name, or that of what changes, suggests that. planwhy knows of no such failure.";
    EmbedsChangedArgument: Shape, "Its value has the old value of {} in it, or is a part of that, and this plan changes it.";
    FollowsContent: Shape, "It is a counter or a hash, and this plan changes {}.";
    UnknownChoice: Shape, "An unknown value decides whether {} is set in place of {}.";
    UnknownFirstValue: Shape, "{} was empty, and gets its first value from a resource that is created.";
    NewValuePlannedAsKnown: Shape, "{} takes a value that is unknown and will be new, and the plan has no unknown part there.";
    UnknownPlannedAsKnown: Shape, "{} takes a value that is unknown and may stay as it is, and the plan has no unknown part there.";
    ComputedFromUnknown: Shape, "Only unknown arguments change, such as {}, yet the provider plans new values of its own.";
    NewNullPassedOn: Shape, "{} is null for a resource that is created, and that null is in the plan of this one.";
    NewNullIsZeroed: Stated, "{} is null in the plan, and a create of this type was seen to store it as empty, 0 or false.";
    NewNullWasFilled: Traced, "{} is null in the plan, and state shows the provider storing a value for {}, which leaves it out too.";
    StoredWithMoreFields: Name, "State has fields in {} that its new value lacks, as when a service adds its defaults.";
    LooseJsonPassedOn: Shape, "{} takes that very text, and both resources change in this plan.";
    FileGetsNewBytes: Shape, "The file is read in the plan, and this plan changes what {} puts in it.";
    FileMayGetNewBytes: Shape, "The file is read in the plan, and {} can write it during apply.";
    NullWillBeFilled: Traced, "{} is null in the plan, where it should be unknown.";
    NullMayBeFilled: Shape, "{} is null in the plan, and can rightly stay so.";
    TagWillAppear: Traced, "A tag is unknown in the plan, yet {} is planned as known.";
    OneElementForLoop: Shape, "{} is planned with one element, for a loop over an unknown value.";
    InstancesShrink: Shape, "{} reads a set of instances that shrinks, and Terraform {} has this bug.";
    PlaceholderAhead: Shape, "It holds a block of unknown values that no static block accounts for, and Terraform {} has this bug.";
}
