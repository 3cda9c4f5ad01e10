#include "base/damage.h"

namespace gpustack {

std::string describe(const Damage& damage) {
  switch (damage.fault) {
    case Fault::Absent: return "does not exist";
    case Fault::DanglingLink: return "is a link to a file that does not exist";
    case Fault::Directory: return "is a directory";
    case Fault::NotRegular: return "is not a regular file";
    case Fault::Unreadable: return "cannot be read: permission denied";
    case Fault::Empty: return "is empty";
    case Fault::Text: return "holds text, not a program or library";
    case Fault::UnknownFormat: return "is neither an ELF nor a PE file";
    case Fault::CutShort: return "is cut short";
    case Fault::TooManyEntries: return "is malformed: a table has more than 4096 entries";
    case Fault::NamelessNeed: return "is malformed: a needed library has no name";
    case Fault::OtherCpu: return "is built for " + damage.found + ", not " + damage.wanted;
    case Fault::OtherLibrary: return "is another library, " + damage.found;
    case Fault::StaticLibrary: return "is a static library, which is never loaded";
    case Fault::Not64Bit: return "is a 32-bit or big-endian file, which cannot be examined";
    case Fault::CodeCutShort: return "has code that is cut short";
    case Fault::CodeContainerMalformed: return "has code in a malformed or unknown container";
    case Fault::CodeEntryMalformed: return "has code with a malformed entry";
    case Fault::TooManyCodeKinds: return "has more than 256 kinds of code";
    case Fault::TooManyCodeLists: return "has more than 1024 lists of code";
    case Fault::TooManyCodeEntries: return "has more than a million pieces of code";
    case Fault::None: break;
  }
  return {};
}

}  // namespace gpustack
